import type { TreeNode } from "../../engine/diff/types.ts";
import { labelOf } from "../schema/changes.ts";
import { chipsOf } from "./chips.tsx";
import { type Entry, subtreeOf } from "./outline.ts";

export interface Row {
  entry: Entry;
  /** The top row is at 1. */
  level: number;
  /** Whether the row's children are shown. Undefined if it has none. */
  expanded: boolean | undefined;
  /** The row's number among its visible siblings, counted from 1. */
  position: number;
  siblings: number;
}

/** What the user has opened and closed, by node id. `all` is the last of "Expand all" and "Collapse all". */
export interface Expansion {
  all?: boolean;
  toggled: ReadonlyMap<string, boolean>;
}

export interface Filter {
  /** The entries that match the filter, in reading order. */
  matches: Entry[];
  /** The entries with a match below them. */
  above: Set<Entry>;
  kept: Set<Entry>;
}

/** A regular expression that finds `query` literally, ignoring case. Null for an empty query. */
export function searchFor(query: string): RegExp | null {
  const text = query.trim();
  return text ? new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i") : null;
}

/** What a row shows of the two schemas. */
function textsOf({ label, role, before, after, differences }: TreeNode): string[] {
  const sides = role === "group" ? [] : [before, after].filter((side) => side !== null);
  return [
    label,
    ...sides.flatMap((side) => [
      ...chipsOf(side).map(({ text }) => text),
      side.description ?? "",
      side.constraints.join(" · "),
    ]),
    ...differences.map(labelOf),
  ];
}

export function filterOf(top: Entry, search: RegExp | null, changesOnly: boolean): Filter | null {
  if (!search && !changesOnly) return null;
  const matches = subtreeOf(top).filter(
    ({ node }) =>
      (!changesOnly || node.differences.length > 0) &&
      (!search || textsOf(node).some((text) => search.test(text))),
  );
  const above = new Set<Entry>();
  for (const { parent } of matches) {
    for (let entry = parent; entry && !above.has(entry); entry = entry.parent) above.add(entry);
  }
  return { matches, above, kept: new Set([...matches, ...above]) };
}

/** About two screens of rows. */
const MAX_INITIAL_ROWS = 40;

/** The entries expanded at first: whole levels while the list stays short, and the paths to changes if few. */
export function initiallyExpanded(top: Entry): Set<Entry> {
  const open = new Set([top]);
  // A subtree that only one schema has would push the shared rows off the screen.
  const isWorthOpening = ({ node }: Entry): boolean =>
    node.role !== "group" && !node.before === !top.node.before && !node.after === !top.node.after;
  const inside = (entries: Entry[]): Entry[] =>
    entries.flatMap(({ children }) => children).filter(isWorthOpening);
  let level = inside([top]);
  for (let shown = level.length; level.length > 0; level = inside(level)) {
    shown += inside(level).length;
    if (shown > MAX_INITIAL_ROWS) break;
    for (const entry of level) open.add(entry);
  }
  const leading = subtreeOf(top).filter(({ node }) => node.changedBelow);
  return leading.length > MAX_INITIAL_ROWS ? open : new Set([...open, ...leading]);
}

/** The rows to draw. With a filter, each match's ancestors start expanded, and an innermost match has all children. */
export function visibleRows(
  top: Entry,
  { all, toggled }: Expansion,
  startsOpen: Set<Entry>,
  filter: Filter | null,
): Row[] {
  const rows: Row[] = [];
  const add = (entry: Entry, level: number, position: number, siblings: number): void => {
    const isFiltered = filter !== null && (entry === top || filter.above.has(entry));
    const children = isFiltered ? entry.children.filter((child) => filter.kept.has(child)) : entry.children;
    const isOpen =
      toggled.get(entry.node.id) ?? (entry === top || (all ?? (filter?.above ?? startsOpen).has(entry)));
    const expanded = children.length > 0 ? isOpen : undefined;
    rows.push({ entry, level, expanded, position, siblings });
    if (isOpen)
      for (const [index, child] of children.entries()) add(child, level + 1, index + 1, children.length);
  };
  add(top, 1, 1, 1);
  return rows;
}
