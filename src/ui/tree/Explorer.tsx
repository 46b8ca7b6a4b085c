import { type ReactNode, useMemo, useRef } from "react";
import type { TreeNode } from "../../engine/diff/types.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { Editor } from "../editor/Editor.tsx";
import { Split } from "../layout/Split.tsx";
import { setFocus } from "../state/case-store.ts";
import { type PrintedJson, pointerAtLine, rangeOf } from "../widgets/print-json.ts";
import { findingsByEntry, outlineOf } from "./outline.ts";
import { RowDetails } from "./RowDetails.tsx";
import { SchemaTree } from "./SchemaTree.tsx";
import { TreeControls, TreePath } from "./TreeControls.tsx";
import { useTreeState } from "./useTreeState.ts";

export interface DrawnTree {
  /** Identifies the tool and the direction. */
  name: string;
  root: TreeNode;
  /** The first schema's text. */
  printed: PrintedJson;
  headings: [string, string | null];
}

interface Props extends DrawnTree {
  findings: Finding[];
  /** False while the previous tree is shown and the new one is computed. */
  isCurrent: boolean;
  /** Notes about the two schemas as a whole. */
  children: ReactNode;
}

/** The tree beside the first schema's text. A selection in either moves the other. */
export function Explorer({ name, root, printed, headings, findings, isCurrent, children }: Props): ReactNode {
  const outline = useMemo(() => outlineOf(root), [root]);
  const byEntry = useMemo(() => findingsByEntry(outline, findings), [outline, findings]);
  const treeState = useTreeState(outline, name, isCurrent);
  const { focus, selected = treeState.top } = treeState;
  const search = useRef<HTMLInputElement>(null);
  const highlight = useMemo(
    () => (focus?.pointer ? { ...rangeOf(printed, focus.pointer), stay: focus.by === "editor" } : undefined),
    [printed, focus],
  );
  return (
    <Split label="Resize the tree" orientation="horizontal" secondSize="34%">
      <div className="tree-main">
        <TreeControls
          treeState={treeState}
          hasChanges={root.changedBelow || root.differences.length > 0}
          searchRef={search}
        />
        <SchemaTree
          name={name}
          treeState={treeState}
          findings={byEntry}
          isCompared={headings[1] !== null}
          onSearch={() => search.current?.focus()}
        />
        <TreePath treeState={treeState} />
      </div>
      <div className="tree-aside">
        <RowDetails
          entry={selected}
          treeState={treeState}
          findings={byEntry.at.get(selected) ?? []}
          headings={headings}
        >
          {selected === outline.root && children}
        </RowDetails>
        <Editor
          compact
          unwrapped
          documentKey={`tree ${name}`}
          label={headings[0]}
          language="json"
          value={printed.text}
          highlight={highlight}
          onCursorLine={(line) => setFocus(pointerAtLine(printed, line), "editor")}
        />
      </div>
    </Split>
  );
}
