import { isObject, type Json, type JsonObject, jsonEqual, omit } from "../json/value.ts";
import { DECLARATION_KEYS } from "./formats/gemini.ts";
import { formatOf } from "./formats/index.ts";
import { MAX_TOOLS, TOO_MANY_TOOLS } from "./limits.ts";
import { below, childrenOf, memberAt, type Place, positionOf } from "./syntax/document.ts";
import { unquoted } from "./syntax/embedded.ts";
import { CatalogError, type CatalogProblem } from "./types.ts";

/** What stands in a list of tools. It may yet prove malformed. */
export interface ListEntry {
  place: Place;
  listKey: string | undefined;
}

/** A list of tools, or one page of it. */
interface ToolList {
  place: Place;
  entries: ListEntry[];
  /** Whether it has a `nextCursor`. */
  continues: boolean;
  /** The object that holds `tools`, where that is all but a `tools/list` result. */
  result?: Place;
}

/** The pages that count, as one list. */
export interface JoinedList {
  entries: ListEntry[];
  results: Place[];
}

const LIST_KEYS = ["tools", "functions", ...DECLARATION_KEYS];
/** Members that may hold a list deeper down: of a JSON-RPC answer, a request body, or a record in a log. */
const WRAPPER_KEYS = ["result", "config", "body", "request", "response", "data", "message"];

/** The lists of tools in a value, whatever wraps them. */
export function listsIn(quoted: Place): ToolList[] {
  const place = unquoted(quoted);
  const { value } = place;
  if (Array.isArray(value)) {
    const isList = value.some((item) => formatOf(item) || declarationsKey(item));
    if (isList) return [{ place, entries: entriesOf(place, undefined), continues: false }];
    return value.flatMap((item, i) => (isWrapper(item) ? listsIn(below(place, i, item)) : []));
  }
  if (!isObject(value)) return [];
  const lists = LIST_KEYS.flatMap((key): ToolList[] => {
    const list = unquoted(below(place, key, value[key] ?? null));
    if (!Array.isArray(list.value) && !declarationsKey(list.value)) return [];
    rejectRepeatedKey(list);
    const continues = Boolean(value.nextCursor ?? value.next_cursor);
    return [
      { place: list, entries: entriesOf(list, key), continues, ...(key === "tools" && { result: place }) },
    ];
  });
  if (lists.length > 0) return lists;
  return WRAPPER_KEYS.flatMap((key) => (isWrapper(value[key]) ? listsIn(below(place, key, value[key])) : []));
}

/** Two files that were joined repeat `tools`, and a parser keeps only the last list. */
function rejectRepeatedKey({ document, path }: Place): void {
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
function entriesOf(place: Place, listKey: string | undefined): ListEntry[] {
  const { value } = place;
  if (Array.isArray(value) && value.length > MAX_TOOLS)
    throw new CatalogError(TOO_MANY_TOOLS, positionOf(place));
  const items = Array.isArray(value) ? value.map((item, i) => below(place, i, item)) : [place];
  return items.flatMap((item) => {
    const key = declarationsKey(item.value);
    if (!key || !isObject(item.value)) return [{ place: item, listKey }];
    return entriesOf(below(item, key, item.value[key] as Json), key);
  });
}

/** Joins pages and separate lists. A log may hold one listing several times: then the last one counts. */
export function joinLists(lists: ToolList[], problems: CatalogProblem[]): JoinedList {
  const kept: ToolList[] = [];
  const later = new Map<Json, Json>();
  const report = (rule: string, message: string, { place }: ToolList): void => {
    problems.push({ severity: "error", rule, message, position: positionOf(place) });
  };
  for (const pages of listingsOf(lists).reverse()) {
    const entries = pages.flatMap((page) => page.entries);
    const repeated = entries.filter((entry) => later.has(nameOf(entry)));
    const last = pages.at(-1) as ToolList;
    if (repeated.length * 2 > entries.length) {
      if (!entries.every((entry) => jsonEqual(later.get(nameOf(entry)), entry.place.value))) {
        report(
          "catalog/repeated-list",
          "These tools are listed again further on, with changes, and only the later list was read.",
          last,
        );
      }
      continue;
    }
    if (last.continues) {
      report(
        "catalog/missing-page",
        "This page has a `nextCursor`, but the next page is not here, so some tools are missing.",
        last,
      );
    }
    for (const entry of entries) later.set(nameOf(entry), entry.place.value);
    kept.push(...pages.toReversed());
  }
  kept.reverse();
  return {
    entries: kept.flatMap((page) => page.entries),
    results: kept.flatMap((page) => page.result ?? []),
  };
}

/** The members that stand beside `tools` on any page, but for the cursors that only join the pages. */
export function listExtras(results: Place[]): JsonObject {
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

/** An entry with no name stands for itself. */
function nameOf({ place: { value }, listKey }: ListEntry): Json {
  const format = formatOf(value, listKey);
  const tool = format?.wrapperKey && isObject(value) ? value[format.wrapperKey] : value;
  return (isObject(tool) ? tool[format?.nameKey ?? "name"] : undefined) ?? value;
}
