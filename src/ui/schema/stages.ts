import { useCallback } from "react";
import type { Case, Stage } from "../../case/case.ts";
import { CLIENT_LABELS } from "../../engine/clients/ids.ts";
import type { Digits } from "../../engine/json/digits.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import type { Comparison } from "../../runtime/handlers/schemas.ts";
import { useResults } from "../compute/results.ts";
import { useShownSchemas } from "../compute/shown-schemas.ts";
import { type Task, useTask } from "../compute/useTask.ts";
import { foreground } from "../compute/workers.ts";
import { usePlace } from "../state/case-store.ts";

export function stageLabel(stage: Stage, client: Case["client"]): string {
  return { source: "Source", published: "Published", model: `Model view in ${CLIENT_LABELS[client]}` }[stage];
}

/** With no converter, the published schema is the source, so the client is the step to look at. */
export function stagesOf({
  stages,
  converter,
  direction,
}: Pick<Case, "stages" | "converter" | "direction">): [Stage, Stage] {
  // An output schema ends at the client.
  if (direction === "output" && (!stages || stages.includes("model"))) return ["source", "published"];
  return stages ?? ["source", converter === "none" ? "model" : "published"];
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
  const { settled } = useResults("settled");
  const schemas = useShownSchemas();
  const stages = stagesOf(usePlace("stages", "converter", "direction"));
  const before = schemas?.[stages[0]] ?? null;
  const after = schemas?.[stages[1]] ?? null;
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
    digits: stages.map((stage) => schemas?.digits[stage]),
    comparison,
  };
}
