import { type ReactNode, useMemo, useState } from "react";
import { isSampleOf, PAYLOAD_NOUNS, typedFor } from "../../case/case.ts";
import { uniqueBy } from "../../engine/lists.ts";
import type { Sample } from "../../engine/samples/index.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { toolAt, useResults } from "../compute/results.ts";
import { useRequest } from "../compute/tasks.ts";
import { background } from "../compute/workers.ts";
import { showDialog } from "../layout/dialogs.ts";
import { deleteSample } from "../state/calls.ts";
import { setSelection, useSelection, useWork } from "../state/case-store.ts";
import { Button, type Option, Select } from "../widgets/controls.tsx";
import { printJson } from "../widgets/print-json.ts";

interface Choice {
  group: string;
  name: string;
  payload: string;
}

const TYPED = "Typed";
const OWN = "Yours";
const SAVE: Option<string> = ["save", "Save as sample…", "Keep it"];

function choiceOf({ name, valid, arguments: args }: Omit<Sample, "kind">): Choice {
  const group = valid === null ? "Undecided by the source schema" : valid ? "Valid" : "Invalid";
  return { name, group, payload: printJson(args).text };
}

/** The first 20 distinct values from a log, with those that show a problem at the top. */
function useRecorded(): Choice[] {
  const { recorded, analysis, toolIndex } = useResults("recorded", "analysis", "toolIndex");
  const findings = analysis.byTool[toolIndex];
  return useMemo(() => {
    const lines = new Set(findings?.map((each) => each.recorded && each.position?.line));
    const first = [...recorded.filter(({ position }) => lines.has(position.line)), ...recorded].slice(0, 200);
    const choices = first.map(({ value, position: { line } }) => {
      const name = `Recorded, line ${line}${lines.has(line) ? ": a problem" : ""}`;
      return { group: "From the log", name, payload: printJson(value).text };
    });
    return uniqueBy(choices, ({ payload }) => payload).slice(0, 20);
  }, [recorded, findings]);
}

export function SamplePicker({ tool }: { tool: ToolEntry }): ReactNode {
  const { tools, toolIndex, call } = useResults("tools", "toolIndex", "call");
  const { samples, ...work } = useWork("samples", "payloads", "results");
  const { direction } = useSelection("direction");
  const noun = PAYLOAD_NOUNS[direction];
  const { value } = useRequest(background, direction === "input" ? "samples" : "resultSamples", tool);
  const generated = useMemo(() => value?.map(choiceOf), [value]);
  const typed = typedFor(work, direction, tool.name);
  const choices: Choice[] = [
    ...(typed === undefined ? [] : [{ group: TYPED, name: `Your ${noun}`, payload: typed }]),
    ...samples
      .filter((each) => isSampleOf(each, tool.name, direction))
      .map((each) => ({ ...each, group: OWN })),
    ...useRecorded(),
    ...(generated ?? []),
  ];
  // Remember the picked index: two choices may hold the same call, and the arrow keys must get past both.
  const [picked, setPicked] = useState(-1);
  const isShown = ({ payload }: Choice): boolean => payload === call.payload;
  const saved = choices.findIndex((choice) => choice.group === OWN && isShown(choice));
  const index =
    choices[picked]?.payload === call.payload ? picked : saved >= 0 ? saved : choices.findIndex(isShown);
  const chosen = choices[index];
  const options = choices.map(
    ({ name, group }, at): Option<string> => [`${at}`, name.replaceAll("`", ""), group],
  );
  if (!chosen) options.unshift(["-1", generated ? `This ${noun}` : "…"]);
  const choose = (value: string): void => {
    const choice = choices[Number(value)];
    setPicked(choice ? Number(value) : -1);
    const shownCall = !choice || choice.group === TYPED ? null : choice.payload;
    if (value === "save") showDialog({ kind: "save-sample" });
    else setSelection({ ...toolAt(tools, toolIndex), shownCall, focus: null });
  };
  return (
    <div className="actions samples">
      <Select quiet label="Sample" value={String(index)} options={[...options, SAVE]} onChange={choose} />
      {chosen?.group === OWN && (
        <Button quiet label="Delete sample" onClick={() => deleteSample(tool.name, chosen.name)} />
      )}
      {generated?.every(({ group }) => group === "Invalid") && (
        <span className="hint">No valid sample could be made for this schema.</span>
      )}
    </div>
  );
}
