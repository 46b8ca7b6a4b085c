import { Focus, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { type Entry, pathTo } from "./outline.ts";
import type { TreeState } from "./useTreeState.ts";

/** The breadcrumbs of the selected row, and buttons that show only its subtree or the whole schema. */
export function TreePath({
  treeState: { top, selected = top, select, showOnly },
}: {
  treeState: TreeState;
}): ReactNode {
  const path = pathTo(selected);
  return (
    <div className="tree-path">
      <nav aria-label="Path of the selected row">
        {path.map((entry) => (
          <button
            key={entry.node.id}
            type="button"
            aria-current={entry === selected}
            data-outside={entry.depth < top.depth}
            onClick={() => select(entry)}
          >
            {entry.node.label}
          </button>
        ))}
      </nav>
      {top.parent && (
        <button type="button" className="button small" onClick={() => showOnly(path[0] as Entry)}>
          <Undo2 aria-hidden />
          Whole schema
        </button>
      )}
      {selected !== top && selected.children.length > 0 && (
        <button type="button" className="button small" onClick={() => showOnly(selected)}>
          <Focus aria-hidden />
          Focus on this
        </button>
      )}
    </div>
  );
}
