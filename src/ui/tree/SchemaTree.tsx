import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import type { TreeNode } from "../../engine/diff/types.ts";
import { stepIndex } from "../widgets/step-index.ts";
import type { Row } from "./rows.ts";
import { TreeRow } from "./TreeRow.tsx";

interface Props {
  rows: Row[];
  headings: [string, string];
  selected: TreeNode | undefined;
  onSelect(node: TreeNode): void;
  onToggle(node: TreeNode, open: boolean): void;
}

const ROW_HEIGHT = 30;

export function SchemaTree({ rows, headings, selected, onSelect, onToggle }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: 20,
  });
  const position = rows.findIndex(({ node }) => node.id === selected?.id);
  useEffect(() => {
    if (position >= 0) list.scrollToIndex(position);
  }, [list, position]);

  const handleKey = (event: KeyboardEvent): void => {
    const row = rows[position];
    const next = rows[stepIndex(event, position, rows.length) ?? -1];
    if (next) onSelect(next.node);
    if (!row || !["ArrowRight", "ArrowLeft", "Enter"].includes(event.key)) return;
    event.preventDefault();
    const open = event.key === "Enter" ? !row.expanded : event.key === "ArrowRight";
    if (row.expanded === !open) onToggle(row.node, open);
    else if (row.expanded && open) onSelect((rows[position + 1] as Row).node);
    else if (!open && row.parent) onSelect(row.parent);
  };

  const items = list.getVirtualItems();
  return (
    <div
      ref={scroller}
      className="tree"
      role="tree"
      aria-label="Schema, before and after"
      aria-activedescendant={
        items.some(({ index }) => index === position) ? `tree-row-${position}` : undefined
      }
      tabIndex={0}
      onKeyDown={handleKey}
    >
      <div role="presentation" style={{ height: list.getTotalSize() }}>
        <div className="tree-row tree-head" aria-hidden>
          {["Place", ...headings, "Change"].map((heading, column) => (
            <span key={column}>{heading}</span>
          ))}
        </div>
        {items.map(({ index, start }) => {
          const row = rows[index] as Row;
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus and takes the keys
            <div
              key={row.node.id}
              id={`tree-row-${index}`}
              className="tree-row"
              role="treeitem"
              aria-level={row.level}
              aria-expanded={row.expanded}
              aria-selected={index === position}
              style={{ transform: `translateY(${start}px)` }}
              onClick={({ target }) => {
                onSelect(row.node);
                if (index === position || (target as Element).closest(".twisty"))
                  onToggle(row.node, !row.expanded);
              }}
            >
              <TreeRow row={row} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
