import { Braces, ChevronsDownUp, ChevronsUpDown, Focus, Undo2 } from "lucide-react";
import type { KeyboardEvent, ReactNode, Ref } from "react";
import { count, withCommas } from "../../engine/text.ts";
import { useTallTree } from "../layout/scope.ts";
import { StageBar } from "../schema/StageBar.tsx";
import { currentSelection } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { Button, Checkbox, IconButton, SearchField } from "../widgets/controls.tsx";
import { type Entry, pathTo } from "./outline.ts";
import type { TreeState } from "./useTreeState.ts";

export function TreeControls({ tree, ref }: { tree: TreeState; ref: Ref<HTMLInputElement> }): ReactNode {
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
export function TreePath({ tree }: { tree: TreeState }): ReactNode {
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
