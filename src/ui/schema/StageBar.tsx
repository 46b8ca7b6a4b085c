import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { count, withCommas } from "../../engine/text.ts";
import { useHasUnappliedEdit, useResults } from "../compute/results.ts";
import { setSelection, useSelection } from "../state/case-store.ts";
import { LinkButton } from "../widgets/controls.tsx";
import type { StagePair } from "./stages.ts";

/** The headings of the two schemas, with their sizes. */
export function StageBar({ pair, isEditable }: { pair: StagePair; isEditable?: boolean }): ReactNode {
  const { stages, labels, before, after } = pair;
  const { budget, stages: ofClient = [] } = useResults("inspection").inspection.value?.view ?? {};
  const { converter, direction } = useSelection("converter", "direction");
  // For the model, the stage before is the published one, so that the diff has all that the client changes.
  const earlier = ofClient[ofClient.findIndex(({ id }) => id === stages[1]) - 1]?.id;
  const isInClient = direction === "input" && stages[1] !== "source" && stages[1] !== "published";
  const previous = isInClient && (earlier ?? (converter !== "none" && "published"));
  const isFromSource = stages[0] === "source";
  const other = isFromSource ? previous : "source";
  const size = (schema: object): string => count(new Blob([JSON.stringify(schema)]).size, "byte");
  const summary = after && (pair.isIdentical ? "identical" : size(after));
  const isUnapplied = useHasUnappliedEdit();
  return (
    <div className="stage-bar">
      <p>
        <strong>{labels[0]}</strong>{" "}
        {isEditable && (
          <span className="editable">
            <Pencil aria-hidden /> type to edit
          </span>
        )}{" "}
        {before && size(before)}{" "}
        {other && (
          <LinkButton
            label={isFromSource ? "Compare with the stage before" : "Compare with the source"}
            onClick={() => setSelection({ stages: [other, stages[1]] })}
          />
        )}
      </p>
      {stages[0] !== stages[1] && (
        <p>
          <strong>{labels[1]}</strong> {isUnapplied ? "before your edit" : summary}
          {after && budget && stages[1] === "model" && `, of a budget of ${withCommas(budget)}`}
        </p>
      )}
    </div>
  );
}
