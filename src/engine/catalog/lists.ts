import { isObject, type Json, type JsonObject, jsonEqual, omit } from "../json/value.ts";
import { object, tool } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import { DECLARATION_KEYS } from "./formats/gemini.ts";
import { formatOf } from "./formats/index.ts";
import { MAX_TOOLS, TOO_MANY_TOOLS } from "./limits.ts";
import { childrenOf, childValue, type LocatedValue, memberAt, positionOf } from "./syntax/document.ts";
import { parseEmbedded } from "./syntax/embedded.ts";
import { CatalogError, type CatalogProblem } from "./types.ts";

/** An entry of a tool list. It may be malformed. */
export interface ListEntry {
  location: LocatedValue;
  listKey: string | undefined;
}

/** A list of tools, or one page of it. */
interface ToolList {
  location: LocatedValue;
  entries: ListEntry[];
  /** Whether it has a `nextCursor`. */
  continues: boolean;
  /** The parent object, if the list is its `tools` member. */
  result?: LocatedValue;
}

/** The pages that were read, joined into one list. */
export interface JoinedList {
  entries: ListEntry[];
  results: LocatedValue[];
}

const LIST_KEYS = ["tools", "functions", ...DECLARATION_KEYS];
/** Members that may hold a list deeper down: of a JSON-RPC answer, a request body, or a record in a log. */
const WRAPPER_KEYS = ["result", "config", "body", "request", "response", "data", "message"];

/** The lists of tools in a value, whatever wraps them. */
export function listsIn(quoted: LocatedValue): ToolList[] {
  const location = parseEmbedded(quoted);
  const { value } = location;
  if (Array.isArray(value)) {
    const isList = value.some((item) => formatOf(item) || declarationsKey(item));
    if (isList) return [{ location, entries: entriesOf(location, undefined), continues: false }];
    return value.flatMap((item, i) => (isWrapper(item) ? listsIn(childValue(location, i, item)) : []));
  }
  if (!isObject(value)) return [];
  const lists = LIST_KEYS.flatMap((key): ToolList[] => {
    const list = parseEmbedded(childValue(location, key, value[key] ?? null));
    if (!Array.isArray(list.value) && !declarationsKey(list.value)) return [];
    rejectRepeatedKey(list);
    const continues = Boolean(value.nextCursor ?? value.next_cursor);
    return [
      {
        location: list,
        entries: entriesOf(list, key),
        continues,
        ...(key === "tools" && { result: location }),
      },
    ];
  });
  if (lists.length > 0) return lists;
  return WRAPPER_KEYS.flatMap((key) =>
    isWrapper(value[key]) ? listsIn(childValue(location, key, value[key])) : [],
  );
}

/** Two files that were joined repeat `tools`, and a parser keeps only the last list. */
function rejectRepeatedKey({ document, path }: LocatedValue): void {
  if (document.warnings.length === 0) return;
  const parent = memberAt(document, path.slice(0, -1));
  const [, second] = childrenOf(parent)?.filter(({ key }) => key === path.at(-1)) ?? [];
  if (!second) return;
  throw new CatalogError(
    `The key \`${second.key}\` appears again here, which hides the tools before it. Join the lists into one.`,
    document.positionAt(second.start),
  );
}

/** Other strings are left unread: a log message need not be valid JSON. */
function isWrapper(value: Json | undefined): value is Json {
  return typeof value === "string" ? /"(?:tools|function\w+)\\*"/.test(value) : typeof value === "object";
}

function declarationsKey(value: Json): string | undefined {
  return isObject(value) ? DECLARATION_KEYS.find((key) => Array.isArray(value[key])) : undefined;
}

/** Gemini's entries are lists themselves. */
function entriesOf(location: LocatedValue, listKey: string | undefined): ListEntry[] {
  const { value } = location;
  if (Array.isArray(value) && value.length > MAX_TOOLS)
    throw new CatalogError(TOO_MANY_TOOLS, positionOf(location));
  const items = Array.isArray(value) ? value.map((item, i) => childValue(location, i, item)) : [location];
  return items.flatMap((item) => {
    const key = declarationsKey(item.value);
    if (!key || !isObject(item.value)) return [{ location: item, listKey }];
    return entriesOf(childValue(item, key, item.value[key] as Json), key);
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

/** Joins pages and separate lists. A log may hold one listing several times: then the last one counts. */
export function joinLists(lists: ToolList[], problems: CatalogProblem[]): JoinedList {
  const kept: ToolList[] = [];
  const later = new Map<Json, Json>();
  const report = (rule: string, message: string, { location }: ToolList): void => {
    problems.push({ severity: "error", rule, message, position: positionOf(location) });
  };
  for (const pages of listingsOf(lists).reverse()) {
    const entries = pages.flatMap((page) => page.entries);
    const repeated = entries.filter((entry) => later.has(nameOf(entry)));
    const last = pages.at(-1) as ToolList;
    if (repeated.length * 2 > entries.length) {
      if (!entries.every((entry) => jsonEqual(later.get(nameOf(entry)), entry.location.value))) {
        report(
          repeatedList.id,
          "These tools are listed again further on, with changes, and only the later list was read.",
          last,
        );
      }
      continue;
    }
    if (last.continues) {
      report(
        missingPage.id,
        "This page has a `nextCursor`, but the next page is not here, so some tools are missing.",
        last,
      );
    }
    for (const entry of entries) later.set(nameOf(entry), entry.location.value);
    kept.push(...pages.toReversed());
  }
  kept.reverse();
  return {
    entries: kept.flatMap((page) => page.entries),
    results: kept.flatMap((page) => page.result ?? []),
  };
}

/** The members next to `tools` on any page, except the cursors that link the pages. */
export function listExtras(results: LocatedValue[]): JsonObject {
  return Object.fromEntries(
    results.flatMap(({ value }) => {
      const page = value as JsonObject;
      return Object.entries(
        omit(page, ...LIST_KEYS, ...(typeof page.nextCursor === "string" ? ["nextCursor"] : [])),
      );
    }),
  );
}

function listingsOf(lists: ToolList[]): ToolList[][] {
  const listings: ToolList[][] = [];
  for (const list of lists) {
    const current = listings.at(-1);
    if (current?.at(-1)?.continues) current.push(list);
    else listings.push([list]);
  }
  return listings;
}

/** The name that identifies an entry across lists. An entry without one is identified by its value. */
function nameOf({ location: { value }, listKey }: ListEntry): Json {
  const format = formatOf(value, listKey);
  const tool = format?.wrapperKey && isObject(value) ? value[format.wrapperKey] : value;
  return (isObject(tool) ? tool[format?.nameKey ?? "name"] : undefined) ?? value;
}
