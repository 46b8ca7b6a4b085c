import { type ReactNode, useRef } from "react";
import type { TreeNode } from "../../engine/diff/types.ts";
import { useResults } from "../compute/results.ts";
import { useTask } from "../compute/tasks.ts";
import { foreground } from "../compute/workers.ts";
import { Split } from "../layout/Split.tsx";
import { MissingSchema } from "../schema/MissingSchema.tsx";
import { type StagePair, useStagePair } from "../schema/stages.ts";
import { useSelection } from "../state/case-store.ts";
import { Empty } from "../widgets/feedback.tsx";
import { SearchContext } from "./chips.tsx";
import { RowDetails } from "./RowDetails.tsx";
import { SchemaTree } from "./SchemaTree.tsx";
import { TreeControls, TreePath } from "./TreeControls.tsx";
import { useTreeState } from "./useTreeState.ts";

export default function TreeView(): ReactNode {
  const { direction } = useSelection("direction");
  const { inspection } = useResults("inspection");
  const pair = useStagePair();
  const { name, before, after, digits } = pair;
  const tree = useTask(
    (signal) =>
      before &&
      foreground
        .request("tree", { before, after, digits }, { signal })
        .then((root) => ({ pair, root: direction === "input" ? root : { ...root, label: "result" } })),
    [name, direction, before, after, ...digits, ...pair.labels],
  );
  const isCurrent = !tree.pending && !inspection.pending;
  return (
    <div className="view tree-view" data-testid="schema-tree" aria-busy={!isCurrent}>
      {!after && <MissingSchema />}
      {before && tree.value && <Explorer key={tree.value.pair.name} {...tree.value} isCurrent={isCurrent} />}
      {tree.error && <Empty tone="error" title="The tree could not be drawn" error={tree.error} />}
    </div>
  );
}

/** The tree beside the details of its selected row. The previous tree stays until the next one `isCurrent`. */
function Explorer(props: { root: TreeNode; pair: StagePair; isCurrent: boolean }): ReactNode {
  const tree = useTreeState(props.root, props.pair, props.isCurrent);
  const search = useRef<HTMLInputElement>(null);
  return (
    <SearchContext value={tree.search}>
      <TreeControls ref={search} tree={tree} />
      <Split label="Resize the tree" orientation="horizontal" secondSize="38%">
        <SchemaTree tree={tree} onSearch={() => search.current?.focus()} />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
        <section className="tree-details" aria-label="Selected row" tabIndex={0}>
          <TreePath tree={tree} />
          <RowDetails tree={tree} />
        </section>
      </Split>
    </SearchContext>
  );
}
