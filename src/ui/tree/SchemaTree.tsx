import { type ComponentProps, type CSSProperties, type KeyboardEvent, type ReactNode, useMemo } from "react";
import { useDescribeChanges } from "../schema/changes.ts";
import { useRemembered } from "../state/memory.ts";
import { VirtualList } from "../widgets/VirtualList.tsx";
import { subtreeOf } from "./outline.ts";
import type { Row } from "./rows.ts";
import { TreeRow, toneOf } from "./TreeRow.tsx";
import type { TreeState } from "./useTreeState.ts";

export function SchemaTree({ tree, onSearch }: { tree: TreeState; onSearch(): void }): ReactNode {
  const { pair, rows, selected, revealCount, top, select, showOnly } = tree;
  const describe = useDescribeChanges();
  const keys = useMemo(() => rows.map(({ entry }) => entry.node.id), [rows]);
  const levels = useMemo(() => rows.reduce((most, { level }) => Math.max(most, level), 1), [rows]);
  const position = keys.indexOf(selected?.node.id ?? "");

  // The scroll position is saved as a row's key. Rows wrap, so pixels would be wrong after a change of width.
  const [saved, save] = useRemembered(`tree scroll ${pair.name}`, { key: "", revealCount: -1 });
  const scrollTo = useMemo(() => {
    const index = saved.revealCount === revealCount ? keys.indexOf(saved.key) : -1;
    return index >= 0 ? { index, align: "start" as const } : { index: Math.max(position, 0) };
  }, [revealCount]);

  const handleKey = (event: KeyboardEvent): void => {
    const { entry, expanded } = rows[Math.max(position, 0)] as Row;
    const actions: Record<string, () => void> = {
      ArrowRight: () => (expanded ? select((rows[position + 1] as Row).entry) : select(entry, true)),
      ArrowLeft: () => (expanded ? select(entry, false) : select(entry.parent ?? entry)),
      Enter: () => select(entry, !expanded),
      "*": () => select(entry, true, subtreeOf(entry)),
      "/": onSearch,
      f: () => showOnly(entry),
      Escape: () => showOnly(top.parent ?? top),
    };
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]?.();
  };
  const rowAt = (index: number): ComponentProps<"div"> & { "data-tone"?: string } => {
    const row = rows[index] as Row;
    return {
      className: "tree-row",
      role: "treeitem",
      "data-tone": pair.after ? toneOf(row.entry, describe) : undefined,
      "aria-level": row.level,
      "aria-posinset": row.position,
      "aria-setsize": row.siblings,
      "aria-expanded": row.expanded,
      style: { "--depth": row.level - 1 } as CSSProperties,
      onClick({ target }) {
        const toggles = index === position || (target as Element).closest(".twisty");
        select(row.entry, toggles ? !row.expanded : undefined);
      },
      children: <TreeRow tree={tree} row={row} />,
    };
  };
  return (
    <VirtualList
      className="tree"
      role="tree"
      aria-label="Schema"
      style={{ "--levels": levels } as CSSProperties}
      keys={keys}
      rowHeight={24}
      overscan={10}
      selected={position}
      scrollTo={scrollTo}
      onSelect={(index) => select((rows[index] as Row).entry)}
      onLeave={(key) => save({ key, revealCount })}
      onKeyDown={handleKey}
      rowAt={rowAt}
    />
  );
}
