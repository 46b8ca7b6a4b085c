import { getChild, isObject, type Json, type JsonObject, jsonEqual, omit } from "../json/value.ts";
import { object, tool } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import { DECLARATION_KEYS, formatOf } from "./formats.ts";
import { MAX_TOOLS, TOO_MANY_TOOLS } from "./limits.ts";
import type { Log } from "./log.ts";
import { childValue, descend, type LocatedValue, positionOf } from "./syntax/document.ts";
import { parseEmbedded } from "./syntax/json-documents.ts";
import { CatalogError, type CatalogProblem, problemOf } from "./types.ts";

/** An entry of a tool list. It may be malformed. */
export interface ListEntry {
  location: LocatedValue;
  listKey?: string;
}

/** A list of tools, or one page of it. */
interface ToolList {
  location: LocatedValue;
  entries: ListEntry[];
  hasNextPage: boolean;
  /** The parent object, if the list is its `tools` member. */
  result?: LocatedValue;
}

/** The pages that were read, joined into one list. */
interface JoinedList {
  entries: ListEntry[];
  results: LocatedValue[];
}

const LIST_KEYS = ["tools", "functions", ...DECLARATION_KEYS];
/** Members that may hold a list deeper down: of a JSON-RPC answer, a request body, or a record in a log. */
const WRAPPER_KEYS = ["result", "config", "toolConfig", "body", "request", "response", "data", "message"];

/** The tool list in a file's top-level values. Undefined if they hold neither a list nor a tool. */
export function listIn(roots: LocatedValue[], problems: CatalogProblem[], log?: Log): JoinedList | undefined {
  const listsOfRoots = roots.map(listsIn);
  const lists = listsOfRoots.flat();
  // Tools outside a list: a single tool, or JSON Lines. Next to a list, anything without a schema is log output.
  const loose = roots.filter(
    ({ value }, i) =>
      listsOfRoots[i]?.length === 0 && (formatOf(value) || (lists.length === 0 && isNamed(value))),
  );
  const pages = pagesToRead(lists, problems, log);
  const entries = [...pages.flatMap((page) => page.entries), ...loose.map((location) => ({ location }))];
  const results = pages.flatMap((page) => page.result ?? []);
  if (lists.length > 0 || loose.length > 0) return { entries, results };
  const [only] = roots;
  if (roots.length !== 1 || !Array.isArray(only?.value)) return undefined;
  if (only.value.length > 0 && !only.value.some(isNamed)) return undefined;
  return { entries: only.value.map((_, i) => ({ location: childValue(only, i) })), results };
}

/** True for an object that looks like a tool but may lack its schema. */
function isNamed(value: Json): boolean {
  if (!isObject(value) || typeof value.name !== "string" || "properties" in value) return false;
  return "description" in value || "inputSchema" in value || Object.keys(value).length === 1;
}

/** The lists of tools in a value, whatever wraps them. */
function listsIn(quoted: LocatedValue): ToolList[] {
  const location = parseEmbedded(quoted);
  const { value } = location;
  if (Array.isArray(value)) {
    const isList = value.some((item) => formatOf(item) || declarationsKey(item));
    if (isList) return [{ location, entries: entriesOf(location), hasNextPage: false }];
    return value.flatMap((_, index) => listsBelow(location, index));
  }
  if (!isObject(value)) return [];
  const lists = LIST_KEYS.flatMap((key): ToolList[] => {
    const list = parseEmbedded(childValue(location, key));
    if (!Array.isArray(list.value) && !declarationsKey(list.value)) return [];
    rejectRepeatedKey(list);
    const hasNextPage = Boolean(value.nextCursor ?? value.next_cursor);
    const result = key === "tools" ? location : undefined;
    return [{ location: list, entries: entriesOf(list, key), hasNextPage, result }];
  });
  if (lists.length > 0) return lists;
  return WRAPPER_KEYS.flatMap((key) => listsBelow(location, key));
}

/** Two files that were joined repeat `tools`, and a parser keeps only the last list. */
function rejectRepeatedKey({ document, path }: LocatedValue): void {
  if (document.problems.length === 0) return;
  const parent = descend(document.root, path.slice(0, -1)).member;
  const [, second] = parent.children().filter(({ key }) => key === path.at(-1));
  if (!second) return;
  throw new CatalogError(
    `The key \`${second.key}\` appears again here, which hides the tools before it. Join the lists into one.`,
    document.positionAt(second.start),
  );
}

function listsBelow(parent: LocatedValue, key: string | number): ToolList[] {
  const value = getChild(parent.value, key);
  // Other strings are left unread: a log message need not be valid JSON.
  const isWrapper =
    typeof value === "string" ? /"(?:tools|function\w+)\\*"/.test(value) : typeof value === "object";
  return isWrapper ? listsIn(childValue(parent, key)) : [];
}

function declarationsKey(value: Json): string | undefined {
  return isObject(value) ? DECLARATION_KEYS.find((key) => Array.isArray(value[key])) : undefined;
}

/** The entries of a tool list. In Gemini's format, one entry can hold a list of tools. */
function entriesOf(location: LocatedValue, listKey?: string): ListEntry[] {
  const { value } = location;
  if (Array.isArray(value) && value.length > MAX_TOOLS)
    throw new CatalogError(TOO_MANY_TOOLS, positionOf(location));
  const items = Array.isArray(value) ? value.map((_, i) => childValue(location, i)) : [location];
  return items.flatMap((item) => {
    const key = declarationsKey(item.value);
    return key ? entriesOf(childValue(item, key), key) : [{ location: item, listKey }];
  });
}

const pageText = (inputSchema: JsonObject, more = {}): string =>
  JSON.stringify({ ...tool({ inputSchema }), ...more });

const repeatedList = defineRule({
  id: "catalog/repeated-list",
  cause: "unchecked",
  harm: "not-checked",
  title: "The file holds the list more than once",
  advice: "Keep only the list that you want checked.",
  examples: {
    flags: { text: `${pageText({})}\n${pageText(object())}` },
    passes: { text: pageText(object()) },
  },
});

const missingPage = defineRule({
  id: "catalog/missing-page",
  cause: "unchecked",
  harm: "not-checked",
  title: "The list has a further page",
  advice: "Capture every page of `tools/list`, or let Wiretype ask the server itself.",
  examples: {
    flags: { text: pageText(object(), { nextCursor: "2" }) },
    passes: { text: pageText(object()) },
  },
});

const LISTED_AGAIN =
  "These tools are listed again further on, with changes, and only the later list was read.";
const PAGE_MISSING =
  "This page has a `nextCursor`, but the next page is not here, so some tools are missing.";

/**
 * The pages and separate lists that make up the catalog. Of one server's listings, the last counts. A log of several
 * servers does not show whose a listing is, so there the last tool of each name counts.
 */
function pagesToRead(lists: ToolList[], problems: CatalogProblem[], log?: Log): ToolList[] {
  const servers = log?.scope.servers.length ?? 0;
  const listings: ToolList[][] = [];
  for (const list of lists) {
    const current = listings.at(-1);
    if (current?.at(-1)?.hasNextPage && !log?.firstPages.has(JSON.stringify(list.location.value)))
      current.push(list);
    else listings.push([list]);
  }
  const kept: ToolList[][] = [];
  const later = new Map<Json, Json>();
  for (const pages of listings.slice(servers === 1 ? -1 : 0).reverse()) {
    const entries = pages.flatMap((page) => page.entries);
    const repeated = entries.filter((entry) => later.has(nameOf(entry)));
    const last = pages.at(-1) as ToolList;
    if (servers > 1 && repeated.length === entries.length) continue;
    if (servers === 0 && repeated.length * 2 > entries.length) {
      const isSame = entries.every((entry) => jsonEqual(later.get(nameOf(entry)), entry.location.value));
      if (!isSame) problems.push(problemOf(repeatedList, LISTED_AGAIN, positionOf(last.location)));
      continue;
    }
    if (last.hasNextPage) problems.push(problemOf(missingPage, PAGE_MISSING, positionOf(last.location)));
    const isNew = (entry: ListEntry): boolean => servers === 0 || !later.has(nameOf(entry));
    kept.push(pages.map((page) => ({ ...page, entries: page.entries.filter(isNew) })));
    for (const entry of entries) later.set(nameOf(entry), entry.location.value);
  }
  return kept.reverse().flat();
}

/** The members next to `tools` on any page, except the cursors that link the pages. */
export function listExtras(results: LocatedValue[]): JsonObject {
  const pages = results.map(({ value }) => value as JsonObject);
  const unlinked = pages.map((page) =>
    typeof page.nextCursor === "string" ? omit(page, "nextCursor") : page,
  );
  return omit(Object.fromEntries(unlinked.flatMap(Object.entries)), ...LIST_KEYS);
}

/** The name that identifies an entry across lists. An entry without one is identified by its value. */
function nameOf({ location: { value }, listKey }: ListEntry): Json {
  const format = formatOf(value, listKey);
  const tool = format?.wrapperKey ? getChild(value, format.wrapperKey) : value;
  return getChild(tool, format?.nameKey ?? "name") ?? value;
}
