import { useVirtualizer } from "@tanstack/react-virtual";
import {
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
} from "react";
import { useDescribeChanges } from "../schema/changes.ts";
import { useRemembered } from "../state/memory.ts";
import { stepIndex } from "../widgets/step-index.ts";
import { type FindingsByEntry, subtreeOf } from "./outline.ts";
import type { Row } from "./rows.ts";
import { TreeRow, toneOf } from "./TreeRow.tsx";
import type { TreeState } from "./useTreeState.ts";

interface Props {
  /** Identifies the schema, so that its scroll position is kept. */
  name: string;
  treeState: TreeState;
  findings: FindingsByEntry;
  /** Whether there is a second schema, which a row can be missing from. */
  isCompared: boolean;
  onSearch(): void;
}

/** The height of a row that does not wrap. */
const ROW_HEIGHT = 24;

/** The saved scroll position, as a row's id. Rows wrap, so pixels would be wrong after a change of width. */
interface ScrollPosition {
  id: string;
  /** The value of `revealCount` that was last handled. */
  revealCount: number;
}

export function SchemaTree({ name, treeState, findings, isCompared, onSearch }: Props): ReactNode {
  const { rows, selected, search, revealCount, top, select, toggle, showOnly } = treeState;
  const describe = useDescribeChanges();
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => (rows[index] as Row).entry.node.id, [rows]),
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  const position = useMemo(() => rows.findIndex(({ entry }) => entry === selected), [rows, selected]);
  const levels = useMemo(() => rows.reduce((most, { level }) => Math.max(most, level), 1), [rows]);

  const [scrollPosition, setScrollPosition] = useRemembered<ScrollPosition>(`tree scroll ${name}`, {
    id: "",
    revealCount: 0,
  });
  const revealed = useRef(scrollPosition.revealCount);
  const restore = useEffectEvent(() => {
    const index = rows.findIndex(({ entry }) => entry.node.id === scrollPosition.id);
    if (revealed.current !== revealCount) return;
    if (index >= 0) list.scrollToIndex(index, { align: "start" });
    else if (position > 0) list.scrollToIndex(position, { align: "center" });
  });
  const savePosition = useEffectEvent(() => {
    const first = list.getVirtualItemForOffset((list.scrollOffset ?? 0) + ROW_HEIGHT / 2);
    if (first) setScrollPosition({ id: String(first.key), revealCount: revealed.current });
  });
  useLayoutEffect(() => () => savePosition(), []);
  useEffect(() => restore(), []);
  useEffect(() => {
    if (revealed.current !== revealCount) list.scrollToIndex(Math.max(position, 0));
    revealed.current = revealCount;
  }, [list, revealCount, position]);

  const handleKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const next = rows[stepIndex(event, position, rows.length) ?? -1];
    if (next) select(next.entry);
    const { entry, expanded } = rows[Math.max(position, 0)] as Row;
    const actions: Record<string, () => void> = {
      ArrowRight: () => (expanded ? select((rows[position + 1] as Row).entry) : toggle([entry], true)),
      ArrowLeft: () => (expanded ? toggle([entry], false) : select(entry.parent ?? entry)),
      Enter: () => toggle([entry], !expanded),
      "*": () => toggle([entry, ...subtreeOf(entry)], true),
      "/": onSearch,
      f: () => showOnly(entry),
      Escape: () => showOnly(top.parent ?? top),
    };
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]?.();
  };

  const items = list.getVirtualItems();
  return (
    <div
      ref={scroller}
      className="tree"
      role="tree"
      aria-label="Schema"
      aria-activedescendant={
        items.some(({ index }) => index === position) ? `tree-row-${position}` : undefined
      }
      tabIndex={0}
      style={{ "--levels": levels } as CSSProperties}
      onKeyDown={handleKey}
    >
      <div role="presentation" style={{ height: list.getTotalSize() }}>
        {items.map(({ index, key, start }) => {
          const row = rows[index] as Row;
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus and takes the keys
            <div
              key={key}
              ref={list.measureElement}
              data-index={index}
              id={`tree-row-${index}`}
              className="tree-row"
              role="treeitem"
              data-tone={isCompared ? toneOf(row.entry, describe) : undefined}
              aria-level={row.level}
              aria-posinset={row.position}
              aria-setsize={row.siblings}
              aria-expanded={row.expanded}
              aria-selected={index === position}
              style={{ transform: `translateY(${start}px)`, "--depth": row.level - 1 } as CSSProperties}
              onClick={({ target }) =>
                index === position || (target as Element).closest(".twisty")
                  ? toggle([row.entry], !row.expanded)
                  : select(row.entry)
              }
            >
              <TreeRow row={row} search={search} findings={findings} isCompared={isCompared} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
