import { Focus, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { type Entry, trailOf } from "./outline.ts";
import type { Browsing } from "./useBrowsing.ts";

/** The way to the selected row, and the means to show only what is below it. */
export function TreePath({
  browsing: { top, selected = top, select, showOnly },
}: {
  browsing: Browsing;
}): ReactNode {
  const trail = trailOf(selected);
  return (
    <div className="tree-path">
      <nav aria-label="Path of the selected row">
        {trail.map((entry) => (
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
        <button type="button" className="button small" onClick={() => showOnly(trail[0] as Entry)}>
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
