import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { type SchemaStage, STAGES } from "../../case/case.ts";
import { count, withCommas } from "../../engine/text.ts";
import { useResults } from "../compute/results.ts";
import { setSelection, useSelection } from "../state/case-store.ts";
import { Select } from "../widgets/inputs.tsx";
import { type StagePair, stageLabel } from "./stages.ts";

/** Chooses the two stages to compare, and gives the size of each. */
export function StageBar({ pair: { stages, beforeStage, before, after } }: { pair: StagePair }): ReactNode {
  const { inspection } = useResults("inspection");
  const { client, direction } = useSelection("client", "direction");
  const options = STAGES.filter((stage) => direction === "input" || stage !== "model").map(
    (stage) => [stage, stageLabel(stage, client)] as const,
  );
  const side = (index: 0 | 1, schema: StagePair["before"]): ReactNode => {
    const budget = stages[index] === "model" && inspection.value?.view?.budget;
    return (
      <div className="stage-side">
        {index === 1 && <ArrowRight aria-hidden />}
        <Select<SchemaStage>
          quiet
          label={index === 0 ? "Before" : "After"}
          value={stages[index]}
          options={options}
          onChange={(stage) =>
            setSelection({ stages: index === 0 ? [stage, stages[1]] : [stages[0], stage] })
          }
        />
        {schema && (
          <span className="hint">
            {direction === "output" && index === 0 && "output schema, "}
            {count(new TextEncoder().encode(JSON.stringify(schema)).length, "byte")}
            {budget && ` of a budget of ${withCommas(budget)}`}
          </span>
        )}
      </div>
    );
  };
  return (
    <div className="stage-bar">
      {side(0, beforeStage === stages[0] ? before : null)}
      {side(1, after)}
    </div>
  );
}
