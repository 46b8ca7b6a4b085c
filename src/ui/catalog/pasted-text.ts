import { type Direction, isStoredCase, PAYLOAD_NOUNS } from "../../case/case.ts";
import { jsonDocuments } from "../../engine/catalog/syntax/json-documents.ts";
import type { Tool } from "../../engine/catalog/types.ts";
import { digitsBelow } from "../../engine/json/digits.ts";
import { valueAt } from "../../engine/json/pointer.ts";
import { isObject, type Json, tryParseJson } from "../../engine/json/value.ts";
import { fromEntry } from "../../runtime/entries.ts";
import { isPythonServer, slotOfCode } from "../../sandbox/recognize.ts";
import { currentResults } from "../compute/results.ts";
import { foreground, readCatalogText } from "../compute/workers.ts";
import { type Choice, showDialog } from "../layout/dialogs.ts";
import { isCatalogWide, showsTool } from "../layout/scope.ts";
import { compareWith } from "../review/baseline.ts";
import { typeCall } from "../state/calls.ts";
import { caseStore, currentSelection, setSelection } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { LINK, openCode, openError, openPasted } from "../state/open-case.ts";
import { printJson } from "../widgets/print-json.ts";

const CATALOG_KEY =
  /\b(?:tools|input_?schema|parameters|properties|schema|function_?declarations)\\?["']?\s*:/i;
const ERROR_WORD = /error|exception|invalid|failed|rejected|refused|unsupported|incompatible|bad request/i;
/** Only the start is searched: a catalog may have megabytes, and the kind of a text shows early. */
const MAX_SEARCHED_LENGTH = 20_000;
const MAX_OFFERED_TOOLS = 12;

interface Pasted {
  /** `other` is a link, a case file or code. */
  kind: "catalog" | "payload" | "error" | "other" | "unclear";
  payload?: PastedPayload;
  /** Why it cannot be read as a catalog. */
  problem?: string;
}

export async function classifyText(text: string): Promise<Pasted> {
  if (LINK.test(text) || isStoredCase(text)) return { kind: "other" };
  const read = await readCatalogText(text);
  // The values in a log may be anything: code, errors or schemas.
  if (read.ok && read.value.exchanges?.length && read.value.format !== "JSON Schema")
    return { kind: "catalog" };
  if (isPythonServer(text) || slotOfCode(text)) return { kind: "other" };
  const start = text.slice(0, MAX_SEARCHED_LENGTH);
  const firstAt = (pattern: RegExp): number => pattern.exec(start)?.index ?? Infinity;
  // A catalog may have an argument `error`, and an error may quote a schema. What comes first says which it is.
  const saysError = firstAt(ERROR_WORD) < Math.min(firstAt(CATALOG_KEY), firstAt(/\bname["']?:/));
  const hasTools = read.ok && read.value.tools.length > 0 && CATALOG_KEY.test(start);
  // A call's arguments can look like a bare schema.
  const isList = hasTools && read.value.format !== "JSON Schema";
  const payload = isList ? undefined : await findPayload(text).catch(() => undefined);
  // A result with `isError` was more likely pasted to be explained than to be checked.
  const isFailure = /"isError":\s*true/.test(text) && currentSelection().direction === "input";
  if (hasTools && !saysError && !payload) return { kind: "catalog" };
  if (!hasTools && payload && !isFailure) return { kind: "payload", payload };
  const parsed = await foreground.run("parseError", { message: start, names: [] }).catch(() => null);
  if (parsed?.matches.length || (!hasTools && (saysError || isFailure))) return { kind: "error" };
  return { kind: "unclear", payload, problem: read.ok ? undefined : read.problem.message };
}

/** Takes pasted text to where it belongs. If that is not plain, asks the user and changes nothing. */
export async function openText(text: string, isForReview = false): Promise<unknown> {
  const { kind, payload, problem = "This is not plainly a catalog." } = await classifyText(text);
  const open = {
    catalog: () => (isForReview ? compareWith(text, "Second catalog") : openPasted(text)),
    payload: () => payload && takePayload(payload),
    error: () => openError(text.trim()),
    other: () => openPasted(text),
  };
  if (kind !== "unclear") return open[kind]();
  const choices: Choice[] = [
    payload ? ["A call", open.payload] : ["An error", open.error],
    ["Server code", () => openCode(text)],
    ["A catalog", open.catalog],
  ];
  const reason = `${problem.replace("Line 1, column 1: ", "")} Nothing changes until you choose.`;
  return showDialog({ kind: "text", title: "What did you paste?", reason, text, choices });
}

function takePayload({ direction, text, tools, doubt }: PastedPayload): void {
  const show = (tool: string): void => {
    const { view, tool: selected } = currentSelection();
    const change = tool === selected ? {} : { tool, occurrence: 0 };
    if (isCatalogWide(view)) navigate({ ...change, view: "schema" });
    else setSelection(change);
    typeCall(tool, text, true, direction);
  };
  const title = `Which tool does this ${PAYLOAD_NOUNS[direction]} belong to?`;
  const choices = tools.slice(0, MAX_OFFERED_TOOLS).map((tool): Choice => [tool, () => show(tool)]);
  const others =
    tools.length > choices.length ? " For a tool that is not below, open it and paste again." : "";
  if (doubt) showDialog({ kind: "text", title, reason: doubt + others, text, choices });
  else show(tools[0] ?? "");
}

/** A pasted call or result, without its envelope. */
interface PastedPayload {
  direction: Direction;
  text: string;
  /** The names of the tools that fit it best. */
  tools: string[];
  /** Why the user must choose the tool. Absent if the first of `tools` is certain. */
  doubt?: string;
}

/** Where a message holds a call or a result: in JSON-RPC, in OpenAI's tool call, or with no envelope. */
const ENVELOPES = ["/params", "/result", "/function", ""];
const RESULT_KEY = /^(?:content|isError|resultType|_?meta)$/;

/** Finds the call or result in a text or log. The tool on screen wins a tie. Rejects broken JSON. */
async function findPayload(text: string): Promise<PastedPayload | undefined> {
  const tools = currentResults().tools.map(fromEntry);
  if (tools.length === 0) return undefined;
  const shown = showsTool(caseStore.getState()) ? tools[currentResults().toolIndex] : undefined;
  const fit = (direction: Direction, value: Json | undefined, inner: string): PastedPayload => {
    const scores = tools.map((tool) => knownShare(tool[`${direction}Schema`], value));
    const top = Math.max(...scores);
    const best = tools.filter((_, index) => scores[index] === top).map(({ name }) => name);
    if (shown && best.includes(shown.name)) return { direction, text: inner, tools: [shown.name] };
    const doubt = top > 0 ? "It fits several tools equally well." : "Its properties do not show the tool.";
    return { direction, text: inner, tools: best, ...(best.length > 1 && { doubt }) };
  };
  const whole = tryParseJson(text);
  if (shown && knownShare(shown.inputSchema, whole) === 1) return fit("input", whole, text);

  const { root, digits } = jsonDocuments(text).documents.at(-1) ?? {};
  const message = root?.value ?? null;
  const textAt = (pointer: string): string => {
    const value = valueAt(message, pointer) ?? {};
    return typeof value === "string" ? value : printJson(value, digitsBelow(digits, pointer)).text;
  };
  for (const pointer of ENVELOPES) {
    const value = valueAt(message, pointer);
    if (!isObject(value)) continue;
    // A tool may have an argument `content` too.
    const isResult = Array.isArray(value.content) && Object.keys(value).every((key) => RESULT_KEY.test(key));
    if (isResult || "structuredContent" in value)
      return fit("output", value.structuredContent, textAt(pointer));
    if (typeof value.name !== "string" || !("arguments" in value || pointer === "/params")) continue;
    const call = fit("input", value.arguments, textAt(`${pointer}/arguments`));
    // A client may put the server's name in front, as in `mcp__notes__search`.
    const names = [value.name, value.name.split("__").at(-1)];
    const name = names.find((each) => tools.some((tool) => tool.name === each));
    if (name) return { direction: "input", text: call.text, tools: [name] };
    return { ...call, doubt: `It names \`${value.name}\`, and this catalog has no such tool.` };
  }
  const isArguments = tools.some((tool) => knownShare(tool.inputSchema, whole) > 0.5);
  return isArguments ? fit("input", whole, text) : undefined;
}

/** The share of a value's keys that a schema declares. Validity must not count: users paste what was rejected. */
function knownShare(schema: Tool["outputSchema"], value: Json | undefined): number {
  const [properties, keys] = [schema?.properties, isObject(value) ? Object.keys(value) : []];
  if (!isObject(properties) || keys.length === 0) return 0;
  return keys.filter((key) => Object.hasOwn(properties, key)).length / keys.length;
}
