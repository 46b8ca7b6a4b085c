import { useEffect, useEffectEvent, useMemo } from "react";
import type { TreeNode } from "../../engine/diff/types.ts";
import { type StagePair, useSchemaFindings } from "../schema/stages.ts";
import { currentSelection, type Focus, setFocus, useSelection } from "../state/case-store.ts";
import { useRemembered } from "../state/memory.ts";
import { type Entry, entryAt, type FindingsByEntry, findingsByEntry, outlineOf, pathTo } from "./outline.ts";
import { type Expansion, filterOf, initiallyExpanded, type Row, searchFor, visibleRows } from "./rows.ts";

/** The saved state of one schema's tree. */
interface SavedState {
  selectedId: string | null;
  /** The root of the subtree that is shown. */
  topId: string | null;
  query: string;
  changesOnly: boolean;
  expansion: Expansion;
  /** The expansion while a filter is set. It is separate, so that clearing the filter restores the tree. */
  filtered: Expansion;
  /** The page's focus when the selection was last updated. */
  syncedFocus: Focus | null;
  /** Incremented to scroll the selected row into view. */
  revealCount: number;
}

const DEFAULT_EXPANSION: Expansion = { toggled: new Map() };
const NO_FILTER = { query: "", changesOnly: false, filtered: DEFAULT_EXPANSION };
const START: SavedState = {
  ...NO_FILTER,
  selectedId: null,
  topId: null,
  expansion: DEFAULT_EXPANSION,
  syncedFocus: null,
  revealCount: 0,
};

export interface TreeState extends Pick<SavedState, "query" | "changesOnly" | "revealCount"> {
  /** The two schemas that the tree was made from. */
  pair: StagePair;
  findings: FindingsByEntry;
  top: Entry;
  rows: Row[];
  /** Always one of `rows`: if the selection is collapsed, its nearest visible ancestor. */
  selected: Entry | undefined;
  search: RegExp | null;
  /** The entries that match the filter. Null if there is no filter. */
  matches: Entry[] | null;
  /** With `open`, it also opens or closes the entry, or else all of `toggled`. */
  select(entry: Entry, open?: boolean, toggled?: Entry[]): void;
  toggleAll(open: boolean): void;
  filter(change: Partial<Pick<SavedState, "query" | "changesOnly">>): void;
  showOnly(entry: Entry): void;
}

function withToggled({ all, toggled }: Expansion, entries: Entry[], open: boolean): Expansion {
  return { all, toggled: new Map([...toggled, ...entries.map(({ node }) => [node.id, open] as const)]) };
}

/** The row's pointer into the first schema. A row that only the second schema has uses its nearest ancestor's. */
function pointerOf(entry: Entry): string {
  return pathTo(entry).findLast(({ node }) => node.before)?.node.before?.pointer ?? "";
}

/** The tree's saved selection, expansion and filter. While `isCurrent`, it has findings and follows the page's focus. */
export function useTreeState(root: TreeNode, pair: StagePair, isCurrent: boolean): TreeState {
  const outline = useMemo(() => outlineOf(root), [root]);
  const found = useSchemaFindings(pair);
  const findings = useMemo(
    () => findingsByEntry(outline, isCurrent ? found : []),
    [outline, found, isCurrent],
  );
  const { focus } = useSelection("focus");
  const [state, setState] = useRemembered(`tree ${pair.name}`, START);
  const { query, changesOnly } = state;
  const top = outline.byId.get(state.topId ?? "") ?? outline.root;
  const search = useMemo(() => searchFor(query), [query]);
  const filter = useMemo(() => filterOf(top, search, changesOnly), [top, search, changesOnly]);
  const startsOpen = useMemo(() => initiallyExpanded(top), [top]);
  const inUse = filter ? "filtered" : "expansion";
  const expansion = state[inUse];
  const rows = useMemo(
    () => visibleRows(top, expansion, startsOpen, filter),
    [top, expansion, startsOpen, filter],
  );
  const shown = useMemo(() => new Set(rows.map(({ entry }) => entry)), [rows]);
  const chosen = outline.byId.get(state.selectedId ?? "");
  const selected = chosen && pathTo(chosen).findLast((entry) => shown.has(entry));

  const update = (change: Partial<SavedState>): void =>
    setState({ ...state, ...change, revealCount: state.revealCount + 1 });
  /** The change that makes `entry` selected and visible. */
  const revealing = (entry: Entry): Omit<SavedState, "revealCount"> => {
    const path = pathTo(entry);
    const above = path.slice(0, -1);
    const isInside = path.includes(top);
    const passes = isInside && (shown.has(entry) || filter?.kept.has(entry));
    return {
      selectedId: entry.node.id,
      topId: isInside ? state.topId : pathTo(top).includes(entry) ? entry.node.id : null,
      expansion: withToggled(state.expansion, above, true),
      ...(passes ? { query, changesOnly, filtered: withToggled(state.filtered, above, true) } : NO_FILTER),
      syncedFocus: currentSelection().focus,
    };
  };
  const follow = useEffectEvent((to: Focus) => {
    if (to !== state.syncedFocus) update(revealing(entryAt(outline, to.pointer, chosen)));
  });
  useEffect(() => {
    if (focus && isCurrent) follow(focus);
  }, [focus, isCurrent]);

  return {
    ...state,
    pair,
    findings,
    top,
    rows,
    selected,
    search,
    matches: filter?.matches ?? null,
    select(entry, open, toggled = [entry]) {
      setFocus(pointerOf(entry));
      const next = revealing(entry);
      update(open === undefined ? next : { ...next, [inUse]: withToggled(next[inUse], toggled, open) });
    },
    toggleAll: (all) => update({ [inUse]: { ...DEFAULT_EXPANSION, all } }),
    filter: (change) => update({ ...change, filtered: DEFAULT_EXPANSION }),
    showOnly: (entry) =>
      update({ ...NO_FILTER, topId: entry.node.id, expansion: withToggled(state.expansion, [entry], true) }),
  };
}
