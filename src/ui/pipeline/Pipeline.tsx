import { type ReactNode, useMemo } from "react";
import { isOwnCode, type SchemaStage } from "../../case/case.ts";
import { clientLabel, stageIdsOf } from "../../engine/clients/ids.ts";
import { formatPath, isWithin } from "../../engine/json/pointer.ts";
import { code } from "../../engine/text.ts";
import { clientOptions } from "../clients/names.ts";
import { blockersOfCall, isResult, useHasUnappliedEdit, useResults } from "../compute/results.ts";
import { useRequest } from "../compute/tasks.ts";
import { background } from "../compute/workers.ts";
import { CONVERTER_NAMES, converterLabel, convertersOf } from "../header/converters.ts";
import { useDescribeChanges } from "../schema/changes.ts";
import { isEmptied, useSelectedStage, useShownSchemas } from "../schema/stages.ts";
import { chooseConverter, setSelection, useSelection, useWork } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { chooseClient } from "../tools/open-tool.ts";
import { type ChoiceProps, Select } from "../widgets/controls.tsx";
import { Message, type Tone, ToneIcon } from "../widgets/feedback.tsx";
import "./pipeline.css";

/** The way of a schema from the source to the model. The compact form is for a whole catalog, and ends at the server. */
export function Pipeline({ compact = false }: { compact?: boolean }): ReactNode {
  const { view } = useSelection("view");
  const { effectOf, pending } = useEffects(!compact);
  const selected = useSelectedStage();
  const showsStage = view === "schema" || view === "tree";
  const items = useNodes(compact).map((node) => {
    const { key, stage, name, detail, choice, isPassive } = node;
    const { tone, text } = effectOf(node);
    const Name = isPassive || compact ? "span" : "button";
    const show = (): void => {
      if (showsStage) setSelection({ stages: ["source", stage] });
      else if (!compact) navigate({ stages: ["source", stage], view: "schema" });
    };
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard presses the button inside, whose click arrives here.
      <li
        key={key}
        data-testid="pipeline-stage"
        data-tone={compact ? undefined : (tone ?? "neutral")}
        aria-current={showsStage && stage === selected ? "step" : undefined}
        onClick={({ target }) => (target as Element).closest("select") || show()}
      >
        <div className="pipeline-node">
          <Name className="pipeline-name">
            {name} {detail && <small>{detail}</small>}
          </Name>
          {choice && <Select quiet label={key} title={key} {...choice} />}
        </div>
        <p className="pipeline-effect" hidden={compact}>
          {tone && <ToneIcon tone={tone} />}
          <Message text={text} />
        </p>
      </li>
    );
  });
  return (
    <ol className="pipeline" aria-label="Pipeline" data-testid="pipeline" aria-busy={pending}>
      {items}
    </ol>
  );
}

const SERVED = "Your running server";

interface PipelineNode {
  /** A node with a select has that select's name, so that the select keeps the focus when the nodes change. */
  key: string;
  /** The schema that a click shows. */
  stage: SchemaStage;
  name: string;
  detail?: string | false;
  choice?: Omit<ChoiceProps<string>, "label">;
  /** It needs no button, since another node's button shows its schema. */
  isPassive?: boolean;
}

/** The nodes that apply. With no converter, no SDK runs either, and the source has the converter's select. */
function useNodes(endsAtServer: boolean): PipelineNode[] {
  const { converter, sdk, client } = useSelection("converter", "sdk", "client");
  const { code } = useWork("code");
  const { own, setup, observed, inspection } = useResults("own", "setup", "observed", "inspection");
  const clients = useMemo(() => clientOptions(client), [client]);
  const isServed = setup?.serverKey !== undefined;
  const labelOf = (id: typeof converter): string => (isServed && id === "none" ? SERVED : converterLabel(id));
  const converters = convertersOf(code, converter).map((id) => [id, labelOf(id)] as const);
  const ofConverter = { value: converter, options: converters, onChange: chooseConverter };
  // A real server is written for one SDK.
  const ownSdk = isOwnCode(converter) ? own.ran[converter]?.ownSdk : isServed && observed?.[0]?.sdk;
  const sdks = (ownSdk ? [ownSdk] : [1, 2]).map((version) => [`${version}`, `MCP SDK ${version}.x`] as const);
  const chooseSdk = (next: string): void => setSelection({ sdk: next === "2" ? 2 : 1 });
  const ofSdk = { value: `${ownSdk || sdk}`, options: sdks, onChange: chooseSdk };
  const name = isServed ? SERVED : CONVERTER_NAMES[converter];
  const detail = !isServed && !isOwnCode(converter) && converter;
  const converting = { key: "Converter", choice: ofConverter, stage: "published" } as const;
  const server: PipelineNode[] =
    converter === "none" && !isServed
      ? [{ ...converting, name: "Source", detail: "no converter" }]
      : [
          { key: "Source", stage: "source", name: "Source", isPassive: true },
          { ...converting, name, detail },
          { key: "SDK", choice: ofSdk, stage: "published", name: `SDK ${ofSdk.value}.x`, isPassive: true },
        ];
  if (endsAtServer) return server;

  // The client is chosen on the stage that it is named after. Its stages are known once a tool is published.
  const stages = inspection.value?.view?.stages;
  const main = stages?.find(({ kind }) => kind !== "sdk") ?? stages?.[0];
  const ofClient = { key: "Client", choice: { value: client, options: clients, onChange: chooseClient } };
  const nodes = stages?.map(({ id: stage, label: name }, index): PipelineNode => {
    const isLast = index === stages.length - 1;
    return stage === main?.id ? { ...ofClient, stage, name } : { key: stage, stage, name, isPassive: isLast };
  }) ?? [{ ...ofClient, stage: "model", name: clientLabel(client) }];
  return [...server, ...nodes, { key: "Model", stage: "model", name: "Model" }];
}

/** What a node did to the selected property, in a few words. With no tone, the words only describe it. */
type EffectOf = (node: PipelineNode) => { text: string; tone?: Tone };

const NOT_REACHED = { text: "not reached", tone: "waiting" } as const;

/** The effect of each node on the selected property, or on the whole schema while none is selected. */
function useEffects(isNeeded: boolean): { effectOf: EffectOf; pending: boolean } {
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
    if (isUnapplied || inspection.error) return { text: "not checked", tone: "waiting" };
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
    const removed = isEmptied(shown?.byStage, stage) ? "all parameters removed" : "removed";
    if (!step.form) return steps[index - 1]?.form ? { tone: "warning", text: removed } : NOT_REACHED;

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
