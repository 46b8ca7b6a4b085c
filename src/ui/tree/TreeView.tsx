import { Braces, ChevronsDownUp, ChevronsUpDown, Focus, Undo2 } from "lucide-react";
import { type KeyboardEvent, type ReactNode, type Ref, useRef } from "react";
import type { TreeNode } from "../../engine/diff/types.ts";
import { count, withCommas } from "../../engine/text.ts";
import { useResults } from "../compute/results.ts";
import { useTask } from "../compute/tasks.ts";
import { foreground } from "../compute/workers.ts";
import { Split } from "../layout/Split.tsx";
import { useTallTree } from "../layout/scope.ts";
import { MissingSchema } from "../schema/MissingSchema.tsx";
import { StageBar } from "../schema/StageBar.tsx";
import { type StagePair, useStagePair } from "../schema/stages.ts";
import { currentSelection, useSelection } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { Button, Checkbox, IconButton, SearchField } from "../widgets/controls.tsx";
import { Empty } from "../widgets/feedback.tsx";
import { SearchContext } from "./chips.tsx";
import { type Entry, pathTo } from "./outline.ts";
import { RowDetails } from "./RowDetails.tsx";
import { SchemaTree } from "./SchemaTree.tsx";
import { type TreeState, useTreeState } from "./useTreeState.ts";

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

function TreeControls({ tree, ref }: { tree: TreeState; ref: Ref<HTMLInputElement> }): ReactNode {
  const [isTall, setTall] = useTallTree();
  const { query, changesOnly, matches, selected, select, filter, toggleAll } = tree;
  const { changedBelow, differences } = (pathTo(tree.top)[0] as Entry).node;
  const position = selected && matches ? matches.indexOf(selected) : -1;
  const handleKey = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !matches) return;
    const next = matches.at((event.shiftKey ? Math.max(position, 0) - 1 : position + 1) % matches.length);
    if (next) select(next);
  };
  const found =
    matches &&
    (position >= 0 ? `${position + 1} of ${withCommas(matches.length)}` : count(matches.length, "row"));
  return (
    <div className="tree-controls">
      <SearchField
        ref={ref}
        label="Search the schema"
        value={query}
        onChange={(query) => filter({ query })}
        onKeyDown={handleKey}
      />
      <span className="hint" role="status">
        {found}
      </span>
      {(changedBelow || differences.length > 0 || changesOnly) && (
        <Checkbox checked={changesOnly} onChange={(changesOnly) => filter({ changesOnly })}>
          Changes only
        </Checkbox>
      )}
      <IconButton icon={ChevronsUpDown} label="Expand all" onClick={() => toggleAll(true)} />
      <IconButton icon={ChevronsDownUp} label="Collapse all" onClick={() => toggleAll(false)} />
      <StageBar pair={tree.pair} />
      <Button quiet label={isTall ? "Show the call" : "Full height"} onClick={() => setTall(!isTall)} />
    </div>
  );
}

/** The breadcrumbs of the selected row, and buttons that show its subtree, the whole schema, or its text. */
function TreePath({ tree }: { tree: TreeState }): ReactNode {
  const { top, selected = top, select, showOnly } = tree;
  const path = pathTo(selected);
  const { definition, pointer = "" } = selected.node.before ?? {};
  const showJson = (): void =>
    navigate({
      view: "schema",
      focus: { pointer: definition ?? pointer, schema: currentSelection().direction, by: "other" },
    });
  return (
    <div className="tree-path">
      <nav aria-label="Path of the selected row">
        {path.map((entry, depth) => (
          <button
            key={entry.node.id}
            type="button"
            aria-current={entry === selected}
            data-outside={depth < path.indexOf(top)}
            onClick={() => select(entry)}
          >
            {entry.node.label}
          </button>
        ))}
      </nav>
      {top.parent && (
        <IconButton icon={Undo2} label="Whole schema" onClick={() => showOnly(path[0] as Entry)} />
      )}
      {selected !== top && selected.children.length > 0 && (
        <IconButton icon={Focus} label="Focus on this" onClick={() => showOnly(selected)} />
      )}
      <IconButton icon={Braces} label="Show its JSON" onClick={showJson} />
    </div>
  );
}
