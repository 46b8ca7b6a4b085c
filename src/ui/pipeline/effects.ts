import { stageIdsOf } from "../../engine/clients/ids.ts";
import { formatPath, isWithin } from "../../engine/json/pointer.ts";
import { code } from "../../engine/text.ts";
import { blockersOfCall, isResult, useHasUnappliedEdit, useResults } from "../compute/results.ts";
import { useRequest } from "../compute/tasks.ts";
import { background } from "../compute/workers.ts";
import { useDescribeChanges } from "../schema/changes.ts";
import { useShownSchemas } from "../schema/stages.ts";
import { useSelection } from "../state/case-store.ts";
import type { Tone } from "../widgets/feedback.tsx";
import type { PipelineNode } from "./nodes.ts";

/** What a node did to the selected property, in a few words. With no tone, the words only describe it. */
type EffectOf = (node: PipelineNode) => { text: string; tone?: Tone };

const NOT_REACHED = { text: "not reached", tone: "waiting" } as const;

/** The effect of each node on the selected property, or on the whole schema while none is selected. */
export function useEffects(isNeeded: boolean): { effectOf: EffectOf; pending: boolean } {
  const { client, direction } = useSelection("client", "direction");
  const { focus, shownFinding } = useSelection("focus", "shownFinding");
  const { inspection, analysis, call } = useResults("inspection", "analysis", "call");
  const { tool, toolIndex } = useResults("tool", "toolIndex");
  const shown = useShownSchemas();
  const describe = useDescribeChanges();
  const isUnapplied = useHasUnappliedEdit();
  const stages = ["source", "published", ...stageIdsOf(client), "model"] as const;
  const schemas = stages.map((stage) => shown?.byStage[stage]).filter((each) => !!each);
  const params = isNeeded && schemas.length > 0 && { schemas, pointer: focus?.pointer ?? "" };
  const { value, pending } = useRequest(background, "followProperty", params);
  const ownBlock = inspection.value?.view?.blockedBy;
  const blocker = blockersOfCall(analysis, tool, shownFinding).find((each) => each.client === client);
  const rejection = ownBlock ? "rejected" : `blocked by ${blocker?.tool ?? "the catalog"}`;
  const stop = shown?.failure ? "published" : (ownBlock ?? blocker?.firing)?.stage;
  const findings = analysis.byTool[toolIndex] ?? [];
  const problems = findings.filter((each) => each.client === client && each.severity !== "info");

  const effectOf: EffectOf = ({ key, stage, name }) => {
    if (isUnapplied) return { text: "not checked", tone: "waiting" };
    if (!value)
      return shown && !shown.byStage.source ? { text: "no schema" } : { text: "…", tone: "waiting" };
    const { path, pointers, steps } = value;
    const index = stages.indexOf(stage);
    const step = steps[index];
    if (name === "Source")
      return { text: path.length > 0 ? `${code(formatPath(path))} ${step?.form}` : "whole schema" };
    // A converter makes zod, and only the SDK makes a schema of that. So the converter shows what both change.
    if (key === "SDK") return stop === stage ? NOT_REACHED : { text: "publishes it" };
    // A finding gives the colour, as in the verdict.
    const stopTone = problems.find(({ rule }) => rule === ownBlock?.rule.id)?.severity ?? "error";
    if (stage === stop) return { tone: stopTone, text: shown?.failure ? "failed" : rejection };
    if (stop && index > stages.indexOf(stop)) return NOT_REACHED;
    if (call.result && isResult(call.result) && call.result.rejectedBy?.stage === stage)
      return { tone: "error", text: "rejects the result" };
    if (!step) return direction === "output" ? { text: "gets no output schema" } : NOT_REACHED;
    if (stage === "model") return { text: `sees ${path.length > 0 ? (step.form ?? "nothing") : "the tool"}` };
    if (!step.form) return steps[index - 1]?.form ? { tone: "warning", text: "removed" } : NOT_REACHED;

    const ofStage = problems.filter((each) => each.stage === stage && each.schema === direction);
    const problem = ofStage.find((each) => pointers.some((at) => isWithin(each.pointer, at)));
    const [worst] = describe(step.differences);
    if (worst) return { text: worst.label, tone: problem?.severity ?? worst.tone };
    // A stage that keeps the meaning may still have a problem with the property.
    const text = step.isRewritten ? "rewritten" : "unchanged";
    if (!problem) return { text, tone: step.isRewritten ? "info" : "neutral" };
    const harm = problem.harm === "call-broken" ? "may break calls" : "with a problem";
    return { text: `${text}, ${harm}`, tone: problem.severity };
  };
  return { effectOf, pending: pending || inspection.pending };
}
