import { useCallback } from "react";
import type { Case, Stage } from "../../case/case.ts";
import { CLIENT_LABELS } from "../../engine/clients/ids.ts";
import type { Digits } from "../../engine/json/digits.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import type { Inspection } from "../../runtime/handlers/calls.ts";
import type { Comparison } from "../../runtime/handlers/schemas.ts";
import { useResults } from "../compute/results.ts";
import { type Task, useTask } from "../compute/useTask.ts";
import { foreground } from "../compute/workers.ts";
import { usePlace } from "../state/case-store.ts";

export function stageLabel(stage: Stage, client: Case["client"]): string {
  return { source: "Source", published: "Published", model: `Model view in ${CLIENT_LABELS[client]}` }[stage];
}

/** With no converter, the published schema is the source, so the client is the step to look at. */
export function stagesOf({ stages, converter }: Pick<Case, "stages" | "converter">): [Stage, Stage] {
  return stages ?? ["source", converter === "none" ? "model" : "published"];
}

/** Null where the tool never gets that far. */
export function schemaAt(stage: Stage, { source, published, view }: Inspection): JsonObject | null {
  if (stage === "source") return source;
  if (stage === "published") return published;
  return view && !view.blockedBy ? (view.schema ?? {}) : null;
}

export interface StagePair {
  stages: [Stage, Stage];
  before: JsonObject | null;
  after: JsonObject | null;
  /** Of `before` and `after`. */
  digits: (Digits | undefined)[];
  comparison: Task<Comparison>;
}

export function useStagePair(): StagePair {
  const { inspection, settled } = useResults("inspection", "settled");
  const stages = stagesOf(usePlace("stages", "converter"));
  const before = inspection.value ? schemaAt(stages[0], inspection.value) : null;
  const after = inspection.value ? schemaAt(stages[1], inspection.value) : null;
  const comparison = useTask(
    useCallback(
      (signal) =>
        settled && before && after ? foreground.request("compare", { before, after }, { signal }) : null,
      [settled, before, after],
    ),
  );
  return {
    stages,
    before,
    after,
    digits: stages.map((stage) => inspection.value?.digits[stage]),
    comparison,
  };
}
