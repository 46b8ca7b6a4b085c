import { isObject, type Json } from "../json/value.ts";
import { tool } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import { readBareSchema, readEntry } from "./entry.ts";
import { formatOf, mcp } from "./formats.ts";
import { shareGenerators } from "./generator.ts";
import { exceedsSizeLimit, MAX_TOOLS, TOO_LARGE, TOO_MANY_TOOLS } from "./limits.ts";
import { type ListEntry, listExtras, listIn } from "./lists.ts";
import type { LocatedCatalog, LocatedTool } from "./locate.ts";
import type { Log, readLog } from "./log.ts";
import "./log-rules.ts";
import { noToolsError, rejectPython } from "./no-tools.ts";
import { type LocatedValue, positionOf, rootOf, type SourceDocument } from "./syntax/document.ts";
import { type FoundDocuments, jsonDocuments, parseEmbedded } from "./syntax/json-documents.ts";
import { findTruncation } from "./syntax/json-errors.ts";
import { createPositions } from "./syntax/lines.ts";
import { type Catalog, CatalogError, type CatalogProblem, problemOf } from "./types.ts";

/** Rejects text that is too large, binary or in Python's notation, before it is parsed. */
export function checkText(text: string): void {
  if (exceedsSizeLimit(text)) throw new CatalogError(TOO_LARGE);
  rejectPython(text);
  if (!text.slice(0, 2).includes("\0")) return;
  throw new CatalogError("This is a binary file, or UTF-16 with no byte order mark; save it as UTF-8.");
}

/** Only a text that has this needs the log reader. */
export const MAY_BE_LOG = /"jsonrpc|method\W+(?:tools\\*\/|initialize)/;

/** The catalog in a text. It is read as JSON unless its documents are given. */
export function assemble(
  text: string,
  documents?: SourceDocument[],
  logReader?: typeof readLog,
): LocatedCatalog {
  const found: FoundDocuments = documents ? { documents } : jsonDocuments(text);
  const roots = found.documents.map((document) => parseEmbedded(rootOf(document)));
  const problems: CatalogProblem[] = [];
  const log = logReader?.(found, problems);
  const list = listIn(roots, problems, log);
  if (!list && found.skippedError) throw found.skippedError;
  const { format, located, malformed } = list
    ? readEntries(list.entries, problems)
    : readSchema(text, roots, log);
  const used = documentsOf([...(list?.entries ?? []), ...located.map(({ input }) => input)]);
  used.forEach(rejectIfTruncated);
  // A recorded result may hold any character.
  const all = [
    ...(log?.exchanges.length ? [] : encodingProblems(text)),
    ...used.flatMap((document) => document.problems),
    ...problems,
  ];
  all.sort((a, b) => (a.position?.line ?? 0) - (b.position?.line ?? 0));
  const catalog: Catalog = { format, tools: located.map(({ tool }) => tool), problems: all };
  shareGenerators(catalog.tools);
  if (log) {
    catalog.exchanges = log.exchanges;
    catalog.log = log.scope;
  }
  if (!list || format !== mcp.label) return { catalog, located, results: [] };
  const extras = listExtras(list.results);
  if (Object.keys(extras).length > 0) catalog.extras = extras;
  if (typeof extras.resultType === "string") for (const each of catalog.tools) each.isStateless = true;
  if (malformed.length > 0) catalog.malformed = malformed;
  return { catalog, located, results: list.results };
}

interface ReadTools {
  format: string;
  located: LocatedTool[];
  malformed: Json[];
}

const builtInTool = defineRule({
  id: "catalog/built-in-tool",
  cause: "built-in-tool",
  harm: "none",
  title: "A provider's own tool was skipped",
  advice: "Nothing: such a tool has no schema to check.",
  examples: {
    flags: { tools: [{ name: "a", input_schema: {} }, { type: "web_search" }] },
    passes: { tools: [{ name: "a", input_schema: {} }] },
  },
});

const emptyList = defineRule({
  id: "catalog/empty",
  cause: "catalog-file",
  harm: "none",
  severity: "warning",
  title: "The list holds no tools",
  advice: "Check that the server registers its tools before it lists them.",
  examples: { flags: { tools: [] }, passes: tool() },
});

function readEntries(entries: ListEntry[], problems: CatalogProblem[]): ReadTools {
  const beyond = entries[MAX_TOOLS];
  if (beyond) throw new CatalogError(TOO_MANY_TOOLS, positionOf(beyond.location));
  const formats = entries.map(({ location, listKey }) => formatOf(location.value, listKey));
  // An entry with no recognizable format is read in the format of the others.
  const defaultFormat = formats.find(Boolean) ?? mcp;
  const malformed: Json[] = [];
  const located = entries.flatMap(({ location }, i) => {
    const builtIn = formats[i] || defaultFormat === mcp ? undefined : builtInName(location.value);
    if (builtIn === undefined) {
      const read = readEntry(location, formats[i] ?? defaultFormat, problems);
      if (!read) malformed.push(location.value);
      return read ?? [];
    }
    const message = `\`${builtIn}\` is a provider's own kind of tool, with no JSON Schema to check, so it was left out.`;
    problems.push(problemOf(builtInTool, message, positionOf(location)));
    return [];
  });
  if (entries.length === 0) problems.push(problemOf(emptyList, "The list holds no tools."));
  return { format: defaultFormat.label, located, malformed };
}

/** The name of a provider's built-in tool, such as `{ "type": "web_search" }` or `{ "googleSearch": {} }`. */
function builtInName(entry: Json): string | undefined {
  // An entry with a schema anywhere in it is a tool that we failed to read.
  if (!isObject(entry) || /"(?:input_?schema|parameters|properties)":/i.test(JSON.stringify(entry)))
    return undefined;
  if (typeof entry.type === "string") return entry.type;
  const [first, second] = Object.keys(entry).filter((key) => entry[key] !== null);
  return first !== undefined && second === undefined && isObject(entry[first]) ? first : undefined;
}

function readSchema(text: string, roots: LocatedValue[], log?: Log): ReadTools {
  const [schema, another] = roots.flatMap((root) => readBareSchema(root) ?? []);
  if (!schema) throw log?.noList ?? noToolsError(text, roots);
  if (another) {
    throw new CatalogError(
      "A second schema starts here; give one schema, or a list of tools with names.",
      positionOf(another.input.location),
    );
  }
  return { format: "JSON Schema", located: [schema], malformed: [] };
}

const badEncoding = defineRule({
  id: "catalog/encoding",
  cause: "catalog-file",
  harm: "none",
  severity: "warning",
  title: "The text has a replacement character",
  advice: "Restore the lost character, and make the program that wrote the text use UTF-8.",
  examples: { flags: tool({ description: "Caf\uFFFD" }), passes: tool({ description: "Café" }) },
});

/** U+FFFD is valid text, but usually shows that another program read the text in the wrong encoding. */
function encodingProblems(text: string): CatalogProblem[] {
  const offset = text.indexOf("\uFFFD");
  if (offset < 0) return [];
  const message =
    "The text has the replacement character U+FFFD here. The program that wrote it may have lost a character.";
  return [problemOf(badEncoding, message, createPositions(text)(offset))];
}

/** The documents that hold tools. The others are log lines. */
function documentsOf(parts: { location: LocatedValue }[]): SourceDocument[] {
  const documents = new Set(parts.map(({ location }) => location.document));
  for (const { parent } of documents) if (parent) documents.add(parent.document);
  return [...documents];
}

/**
 * Truncated JSON can still be valid, if the removed part starts and ends inside strings. Only a logged message (one
 * line, or JSON-RPC) is searched for a marker: in a saved catalog, a description may quote one.
 */
function rejectIfTruncated({ text, root, positionAt }: SourceDocument): void {
  const source = text.slice(root.start, root.end);
  const isLogged = !/[\r\n]/.test(source) || (isObject(root.value) && "jsonrpc" in root.value);
  const cut = isLogged && findTruncation(source, root.start);
  if (cut) throw new CatalogError(cut.message, positionAt(cut.offset));
}
