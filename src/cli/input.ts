import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Case, isOwnCatalog, NEW_CASE } from "../case/case.ts";
import { createLocator, type LocatedCatalog, type Locator } from "../engine/catalog/locate.ts";
import { type Catalog, CatalogError, type Tool } from "../engine/catalog/types.ts";
import { catalogText } from "../engine/catalog/write.ts";
import type { ClientId } from "../engine/clients/ids.ts";
import { CONVERTER_IDS, type ConverterId } from "../engine/hosts/converters/ids.ts";
import type { ExactJson } from "../engine/json/digits.ts";
import type { JsonObject } from "../engine/json/value.ts";
import { parsePayload } from "../runtime/payload.ts";
import type { CallFlags, CommonFlags } from "./options.ts";
import { InputError, note } from "./output.ts";
import { readText } from "./sources/file.ts";
import { nameInReports, type Source } from "./sources/source.ts";

/** A parsed source. The flags override its defaults. */
export interface Input {
  source: Source;
  catalog: Catalog;
  /** Finds positions in the source, if it is a file. */
  locate?: Locator;
  /** The same input as the playground would hold it. */
  state: Case;
  /** The catalog that `--against` names. */
  earlier?: { name: string; catalog: Catalog };
}

/** `isForPage`: the state goes into a link or to the playground. `keepsLogs`: it stays on this machine. */
export async function readInput(
  opened: Source,
  flags: CommonFlags,
  { isForPage = true, keepsLogs = false } = {},
): Promise<Input> {
  const source = { ...opened, defaults: { ...flags.defaults, ...opened.defaults } };
  const given: Case = { ...NEW_CASE, ...source.defaults };
  const state: Case = {
    ...given,
    catalog: source.text,
    catalogName: source.name,
    sdk: flags.sdk ?? given.sdk,
    danglingRefs: flags.danglingRefs ?? given.danglingRefs,
    oneOf: flags.oneOf ?? given.oneOf,
    serverName: flags.serverName ?? given.serverName,
  };
  const path = ownModulePath(flags);
  if (path) Object.assign(state, { converter: "own", code: { own: await readText(path) } });
  else if (flags.converter) state.converter = flags.converter as ConverterId;
  let earlier: Input["earlier"];
  if (flags.against !== undefined) {
    const { openEarlier } = await import("./check/earlier.ts");
    const opened = await openEarlier(flags.against, flags.snapshot ?? source.file);
    earlier = { name: nameInReports(opened), catalog: await catalogOf(opened) };
    // Printing a large catalog takes time, and only the page needs this text.
    if (isForPage) {
      const catalog = keepsLogs && earlier.catalog.exchanges ? opened.text : listText(earlier.catalog);
      state.review = { kind: "catalog", relation: "earlier", name: earlier.name, catalog };
      state.view = "review";
    }
  }
  // The tools of pasted zod are known only once its code has run.
  if (isOwnCatalog(state.converter))
    return { source, catalog: { format: "zod", tools: [], problems: [] }, state, earlier };
  const located = await locatedCatalogOf(source);
  const locate = source.file === undefined ? undefined : createLocator(located);
  // Links are made from the state, and a log's calls and results are private.
  if (located.catalog.exchanges) state.catalog = listText(located.catalog);
  if (!keepsLogs && (located.catalog.exchanges || earlier?.catalog.exchanges)) state.omittedLog = true;
  return { source, catalog: located.catalog, state, locate, earlier };
}

function listText({ tools, extras, malformed }: Catalog): string {
  return catalogText(tools, extras, malformed);
}

/** The file that `--converter` names, if it names no built-in converter. */
export function ownModulePath({ converter }: CommonFlags): string | undefined {
  if (converter === undefined || CONVERTER_IDS.includes(converter as ConverterId)) return undefined;
  if (/[./\\]/.test(converter) && existsSync(converter)) return resolve(converter);
  throw new InputError(
    `The converter \`${converter}\` is neither a file nor one of: ${CONVERTER_IDS.join(", ")}.`,
  );
}

export async function catalogOf(source: Source): Promise<Catalog> {
  return (await locatedCatalogOf(source)).catalog;
}

async function locatedCatalogOf({ text, file, name }: Source): Promise<LocatedCatalog> {
  const { loadLocated } = await import("../engine/catalog/load.ts");
  try {
    return await loadLocated(text);
  } catch (error) {
    throw error instanceof CatalogError ? new InputError(`${file ?? name}: ${error.message}`) : error;
  }
}

/** Prints the catalog's first problems to stderr, for commands that do not report them as findings. */
export function noteProblems({ catalog }: Pick<Input, "catalog">): void {
  const shown = catalog.problems.toSorted((a, b) => a.severity.localeCompare(b.severity)).slice(0, 5);
  for (const { severity, message, position } of shown)
    note(`${severity}: ${position ? `Line ${position.line}: ` : ""}${message}`);
  const rest = catalog.problems.length - shown.length;
  if (rest > 0) note(`\`wiretype check\` lists ${rest} more.`);
}

/** The clients from the flag, or else from the source's defaults (`clients` plus `client`). Undefined if none. */
export function chosenClients({ source }: Input, flag: ClientId[] | undefined): ClientId[] | undefined {
  const { clients, client } = source.defaults;
  return flag ?? (clients && [...clients, ...(client ? [client] : [])]);
}

/** The tool that `--tool` or the link names. Undefined if neither names one. */
export function chosenTool({ catalog: { tools }, state }: Input, flags: CallFlags): Tool | undefined {
  const name = flags.tool ?? state.tool;
  if (name === null) return undefined;
  const sameName = tools.filter((tool) => tool.name === name);
  const tool = sameName[name === state.tool ? state.occurrence : 0] ?? sameName[0];
  if (tool) return tool;
  throw noSuchTool(name, tools);
}

export function noSuchTool(name: string, tools: Tool[]): InputError {
  const names = tools.slice(0, 20).map((each) => each.name);
  const list = `${names.join(", ") || "none"}${tools.length > names.length ? ", …" : "."}`;
  return new InputError(`The catalog has no tool named \`${name}\`; it has: ${list}`);
}

/** Parses the JSON of `--args` or `--result`, or of a link's call. */
export function readPayload(text: string, kind: "call" | "result"): ExactJson<JsonObject> {
  const parsed = parsePayload(text, kind);
  if (parsed.ok) return parsed.value;
  throw new InputError(
    `${kind === "call" ? "The call's arguments" : "`--result`"}: ${parsed.problem.message}`,
  );
}
