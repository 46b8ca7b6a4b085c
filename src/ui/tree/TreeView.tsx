import { type ReactNode, useCallback, useMemo, useState } from "react";
import type { TreeNode } from "../../engine/diff/types.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import { useResults } from "../compute/results.ts";
import { useTask } from "../compute/useTask.ts";
import { foreground } from "../compute/workers.ts";
import { Editor } from "../editor/Editor.tsx";
import { Split } from "../layout/Split.tsx";
import { StageBar } from "../schema/StageBar.tsx";
import { StageGap } from "../schema/StageGap.tsx";
import { stageLabel, useStagePair } from "../schema/stages.ts";
import { setFocus, usePlace } from "../state/case-store.ts";
import { useRemembered } from "../state/memory.ts";
import { Checkbox } from "../widgets/Checkbox.tsx";
import { Empty } from "../widgets/Empty.tsx";
import { Message } from "../widgets/Message.tsx";
import { pointerAtLine, printJson, rangeOf } from "../widgets/print-json.ts";
import { trailTo, visibleRows } from "./rows.ts";
import { SchemaTree } from "./SchemaTree.tsx";

export default function TreeView(): ReactNode {
  const { client } = usePlace("client");
  const pair = useStagePair();
  const { before, after } = pair;
  const tree = useTask(
    useCallback(
      (signal) => (before && after ? foreground.request("tree", { before, after }, { signal }) : null),
      [before, after],
    ),
  );
  const headings = pair.stages.map((stage) => stageLabel(stage, client)) as [string, string];
  return (
    <div className="view tree-view" data-testid="schema-tree">
      <StageBar pair={pair} />
      {!before || !after ? (
        <StageGap />
      ) : (
        tree.value && <Explorer root={tree.value} schema={before} headings={headings} />
      )}
      {tree.error && (
        <Empty tone="error" title="The tree could not be drawn">
          <Message text={tree.error} />
        </Empty>
      )}
    </div>
  );
}

const UNTOGGLED: ReadonlyMap<string, boolean> = new Map();

interface ExplorerProps {
  root: TreeNode;
  schema: JsonObject;
  headings: [string, string];
}

/** The tree beside the first schema's text. A selection in either moves the other. */
function Explorer({ root, schema, headings }: ExplorerProps): ReactNode {
  const { tool } = useResults("tool");
  const { focus } = usePlace("focus");
  const [changesOnly, setChangesOnly] = useRemembered("tree changes", false);
  const [toggled, setToggled] = useRemembered(`tree rows ${tool?.name}`, UNTOGGLED);
  // A row of the second schema alone, or one of several uses of a `$ref`, has no pointer of its own to be found by.
  const [picked, setPicked] = useState<{ id: string; pointer: string }>();

  const printed = useMemo(() => printJson(schema), [schema]);
  const isPicked = picked !== undefined && focus?.by === "other" && focus.pointer === picked.pointer;
  const trail = useMemo(
    () => (focus && !isPicked ? trailTo(root, focus.pointer) : []),
    [root, focus, isPicked],
  );
  const rows = useMemo(() => {
    const opened = trail.slice(0, -1).map(({ id }) => [id, true] as const);
    return visibleRows(root, new Map([...toggled, ...opened]), changesOnly);
  }, [root, toggled, trail, changesOnly]);
  const selected = isPicked ? rows.find(({ node }) => node.id === picked.id)?.node : trail.at(-1);
  const highlight = useMemo(
    () => (focus ? { ...rangeOf(printed, focus.pointer), stay: focus.by === "editor" } : undefined),
    [printed, focus],
  );

  const handleSelect = (node: TreeNode): void => {
    const pointer = node.before?.pointer ?? "";
    setToggled(new Map([...trail.slice(0, -1).map(({ id }) => [id, true] as const), ...toggled]));
    setPicked({ id: node.id, pointer });
    setFocus(pointer);
  };
  const told = selected?.differences.map(({ message }) => message).join(" ") || selected?.before?.description;
  return (
    <>
      <Split label="Resize the tree" orientation="horizontal" secondSize="28%">
        <SchemaTree
          rows={rows}
          headings={headings}
          selected={selected}
          onSelect={handleSelect}
          onToggle={(node, open) => setToggled(new Map(toggled).set(node.id, open))}
        />
        <Editor
          compact
          documentKey={`tree ${tool?.name}`}
          label={headings[0]}
          language="json"
          value={printed.text}
          highlight={highlight}
          onCursorLine={(line) => setFocus(pointerAtLine(printed, line), "editor")}
        />
      </Split>
      <div className="changes">
        <p className={told ? "grow" : "grow hint"} aria-live="polite">
          <Message
            text={
              told ||
              "Select a row to see it in the text. A dashed type follows from the schema, but is not declared."
            }
          />
        </p>
        <Checkbox checked={changesOnly} onChange={setChangesOnly}>
          Changes only
        </Checkbox>
      </div>
    </>
  );
}
