import { useMemo, useState } from "react";
import type { Direction, SchemaStage } from "../../case/case.ts";
import { clientLabel, stageIdsOf } from "../../engine/clients/ids.ts";
import type { Firing } from "../../engine/clients/types.ts";
import { SEVERITIES } from "../../engine/findings/order.ts";
import type { Finding, FindingRef } from "../../engine/findings/types.ts";
import type { Digits } from "../../engine/json/digits.ts";
import { type JsonObject, jsonEqual } from "../../engine/json/value.ts";
import type { Inspection } from "../../runtime/handlers/calls.ts";
import { useResults } from "../compute/results.ts";
import { useSelection } from "../state/case-store.ts";

/** A tool's input or output schema at each stage that it reaches, and the client's rules that apply to it. */
type ShownSchemas = Pick<Inspection, "byStage" | "failure" | "notes" | "digits"> & { firings: Firing[] };

function schemasIn(direction: Direction, { output, view, ...input }: Inspection): ShownSchemas {
  if (direction === "input") return { ...input, firings: view?.firings ?? [] };
  const { source, published, failure = null, digits = {} } = output ?? {};
  // A client checks an output schema, but neither changes it nor sends it to a provider.
  const readers = view?.stages.filter(({ kind }) => kind !== "provider") ?? [];
  const byStage = { source, published, ...Object.fromEntries(readers.map(({ id }) => [id, published])) };
  return {
    byStage,
    failure: input.failure ?? failure,
    digits,
    notes: [],
    firings: view?.outputFirings ?? [],
  };
}

/** The selected tool's input schema while Arguments is chosen, and its output schema while Result is. */
export function useShownSchemas(): ShownSchemas | undefined {
  const { value } = useResults("inspection").inspection;
  const { direction } = useSelection("direction");
  return useMemo(() => value && schemasIn(direction, value), [direction, value]);
}

/** True if the source has parameters, and the schema after `stage` has none. */
export function isEmptied(byStage: Inspection["byStage"] | undefined, stage: SchemaStage): boolean {
  const hasNone = (schema?: JsonObject | null) => Object.keys(schema?.properties ?? {}).length === 0;
  return !!byStage?.[stage] && hasNone(byStage[stage]) && !hasNone(byStage.source);
}

/** The example on screen, while `tools/list` fails. Only then do the views of all clients set problems aside. */
export function useExampleDespiteList(): FindingRef | null {
  const { shownFinding } = useSelection("shownFinding");
  return useResults("observed").observed?.some(({ failure }) => failure) ? shownFinding : null;
}

type Stages = [before: SchemaStage, after: SchemaStage];

/** The two stages to compare. With no converter, only the client changes the schema, so default to the model. */
function useStages(): Stages {
  const { stages, converter, direction, client } = useSelection("stages", "converter", "direction", "client");
  // The model never gets an output schema.
  const last = direction === "input" ? "model" : "published";
  const known = ["source", "published", ...stageIdsOf(client), last];
  const [before, after] = stages ?? ["source", converter === "none" ? last : "published"];
  return [known.includes(before) ? before : "source", known.includes(after) ? after : last];
}

/** The stage that is selected in the pipeline. It is `"model"` for the Model node. */
export function useSelectedStage(): SchemaStage {
  return useStages()[1];
}

export interface StagePair {
  /** Identifies the tool and the direction. */
  name: string;
  /** The two stages that the user selected. */
  stages: Stages;
  /** The stage of `before`. It is the source if the tool does not reach the chosen stage. */
  beforeStage: SchemaStage;
  /** The headings of `before` and `after`. */
  labels: [before: string, after: string];
  before: JsonObject | null;
  after: JsonObject | null;
  /** The numbers of `before` and `after` as they were written, since parsing may round them. */
  digits: (Digits | undefined)[];
  isIdentical: boolean;
}

export function useStagePair(): StagePair {
  const { inspection, tool } = useResults("inspection", "tool");
  const selection = useSelection("direction", "client", "occurrence");
  const schemas = useShownSchemas();
  // The previous tool's schemas and name are shown until the next tool's are ready.
  const wanted = `${selection.direction} ${selection.occurrence} ${tool?.name}`;
  const [name, setName] = useState(inspection.pending ? "" : wanted);
  if (!inspection.pending && name !== wanted) setName(wanted);
  const stages = useStages();
  const beforeStage = schemas?.byStage[stages[0]] ? stages[0] : "source";
  const before = schemas?.byStage[beforeStage] ?? null;
  const after = (beforeStage === stages[0] && schemas?.byStage[stages[1]]) || null;
  const digits = [schemas?.digits[beforeStage], schemas?.digits[stages[1]]];
  const isIdentical = useMemo(
    () => before !== null && jsonEqual([before, digits[0] ?? {}], [after, digits[1] ?? {}]),
    [before, after, ...digits],
  );
  const label = (stage: SchemaStage): string => {
    if (stage === "source") return selection.direction === "input" ? "Source" : "Source of the output schema";
    if (stage === "model") return `Model view in ${clientLabel(selection.client)}`;
    const info = inspection.value?.view?.stages.find(({ id }) => id === stage);
    return info ? `After ${info.label}` : "Published by the server";
  };
  const labels: StagePair["labels"] = [label(beforeStage), label(stages[1])];
  return { name, stages, beforeStage, labels, before, after, digits, isIdentical };
}

/** The findings in the first schema of a pair, worst first. They point into the source, so other stages have none. */
export function useSchemaFindings({ beforeStage }: StagePair): Finding[] {
  const { analysis, toolIndex } = useResults("analysis", "toolIndex");
  const { direction } = useSelection("direction");
  const ofTool = beforeStage === "source" ? analysis.byTool[toolIndex] : undefined;
  return useMemo(() => {
    const shown = ofTool?.filter(({ schema }) => schema === direction) ?? [];
    return shown.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  }, [ofTool, direction]);
}
