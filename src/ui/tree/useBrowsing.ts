import { useEffect, useEffectEvent, useMemo } from "react";
import { describeDifference } from "../schema/difference-kinds.ts";
import { currentSelection, type Focus, setFocus, useSelection } from "../state/case-store.ts";
import { useRemembered } from "../state/memory.ts";
import { type Entry, entryAt, type Outline, subtreeOf, trailOf } from "./outline.ts";
import { type Expansion, filterOf, type Row, searchFor, startingOpen, visibleRows } from "./rows.ts";

/** How one schema's tree was left. */
interface State {
  selectedId: string | null;
  /** The top of the subtree on show. */
  topId: string | null;
  query: string;
  changesOnly: boolean;
  expansion: Expansion;
  /** A filter has an expansion of its own, so that clearing it brings back the tree as it was. */
  filtered: Expansion;
  /** The page's focus that the selection last agreed with. */
  followed: Focus | null;
  /** Counts the times that the selected row is to be brought into view. */
  reveals: number;
}

const UNTOUCHED: Expansion = { toggled: new Map() };
const NO_FILTER = { query: "", changesOnly: false, filtered: UNTOUCHED };
const START: State = {
  ...NO_FILTER,
  selectedId: null,
  topId: null,
  expansion: UNTOUCHED,
  followed: null,
  reveals: 0,
};

export interface Browsing extends Pick<State, "query" | "changesOnly" | "reveals"> {
  top: Entry;
  rows: Row[];
  /** Always one of `rows`: where the selection is folded away, the row that holds it. */
  selected: Entry | undefined;
  /** The place in the first schema's text that goes with it. */
  focus: Focus | null;
  search: RegExp | null;
  /** Null with no filter. */
  matches: Entry[] | null;
  /** `pointer` is the place to show in the text, by default the row's own. */
  select(entry: Entry, pointer?: string): void;
  /** Selects the first of the entries, and opens or closes them all. */
  toggle(entries: [Entry, ...Entry[]], open: boolean): void;
  toggleAll(open: boolean): void;
  filter(change: Partial<Pick<State, "query" | "changesOnly">>): void;
  showOnly(entry: Entry): void;
}

function withToggled({ all, toggled }: Expansion, entries: Entry[], open: boolean): Expansion {
  return { all, toggled: new Map([...toggled, ...entries.map(({ node }) => [node.id, open] as const)]) };
}

/** A row that only the second schema has is found in the first one's text by the row above it. */
function pointerOf(entry: Entry): string {
  return trailOf(entry).findLast(({ node }) => node.before)?.node.before?.pointer ?? "";
}

/** Where the tree starts, as the diff does. */
function firstHarmfulChange(top: Entry): Entry | undefined {
  return subtreeOf(top).find(({ node }) =>
    node.differences.some((each) => describeDifference(each).tone === "error"),
  );
}

/** The tree's selection, expansion and filter, kept under `name`. The selection follows the page's focus while `isCurrent`. */
export function useBrowsing(outline: Outline, name: string, isCurrent: boolean): Browsing {
  const { focus } = useSelection("focus");
  const [state, setState] = useRemembered(`tree ${name}`, START);
  const { query, changesOnly, reveals } = state;
  const top = outline.byId.get(state.topId ?? "") ?? outline.root;
  const search = useMemo(() => searchFor(query), [query]);
  const filter = useMemo(() => filterOf(top, search, changesOnly), [top, search, changesOnly]);
  const startsOpen = useMemo(() => startingOpen(top), [top]);
  const inUse = filter ? "filtered" : "expansion";
  const expansion = state[inUse];
  const rows = useMemo(
    () => visibleRows(top, expansion, startsOpen, filter),
    [top, expansion, startsOpen, filter],
  );
  const shown = useMemo(() => new Set(rows.map(({ entry }) => entry)), [rows]);
  const chosen = outline.byId.get(state.selectedId ?? "");
  const wanted = useMemo(() => chosen ?? firstHarmfulChange(top), [chosen, top]);
  const selected = wanted && trailOf(wanted).findLast((entry) => shown.has(entry));

  /** The state in which `entry` is selected and in sight. */
  const revealing = (entry: Entry): State => {
    const trail = trailOf(entry);
    const above = trail.slice(0, -1);
    const isInside = trail.includes(top);
    const passes = isInside && (shown.has(entry) || filter?.kept.has(entry));
    return {
      ...state,
      selectedId: entry.node.id,
      topId: isInside ? state.topId : trailOf(top).includes(entry) ? entry.node.id : null,
      expansion: withToggled(state.expansion, above, true),
      ...(passes ? { filtered: withToggled(state.filtered, above, true) } : NO_FILTER),
      followed: currentSelection().focus,
      reveals: reveals + 1,
    };
  };
  const selecting = (entry: Entry, pointer = pointerOf(entry)): State => {
    setFocus(pointer);
    return revealing(entry);
  };
  const follow = useEffectEvent((to: Focus) => {
    if (to !== state.followed) setState(revealing(entryAt(outline, to.pointer, chosen)));
  });
  useEffect(() => {
    if (focus && isCurrent) follow(focus);
  }, [focus, isCurrent]);

  return {
    top,
    rows,
    selected,
    focus: useMemo(
      () =>
        (selected === chosen
          ? state.followed
          : selected && { pointer: pointerOf(selected), by: "other" as const }) ?? null,
      [selected, chosen, state.followed],
    ),
    query,
    changesOnly,
    search,
    matches: filter?.matches ?? null,
    reveals,
    select: (entry, pointer) => setState(selecting(entry, pointer)),
    toggle(entries, open) {
      const next = selecting(entries[0]);
      setState({ ...next, [inUse]: withToggled(next[inUse], entries, open) });
    },
    toggleAll: (all) => setState({ ...state, [inUse]: { ...UNTOUCHED, all }, reveals: reveals + 1 }),
    filter: (change) => setState({ ...state, ...change, filtered: UNTOUCHED, reveals: reveals + 1 }),
    showOnly(entry) {
      const expansion = withToggled(state.expansion, [entry], true);
      setState({ ...state, ...NO_FILTER, topId: entry.node.id, expansion, reveals: reveals + 1 });
    },
  };
}
