import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { clientLabel } from "../../engine/clients/ids.ts";
import { reproductionOf } from "../../engine/findings/reproduction.ts";
import type { ReviewFinding } from "../../engine/findings/review/types.ts";
import { witnessLabel } from "../../engine/formats/summary.ts";
import { isObject } from "../../engine/json/value.ts";
import { FindingText, ShowCall } from "../findings/FindingRow.tsx";
import type { Sides } from "./useReview.ts";

/** One finding, with its example call and that call's outcome before and after. */
export function ReviewRow({ finding, sides }: { finding: ReviewFinding; sides: Sides }): ReactNode {
  const { before = null, after = null, index } = finding.row ?? {};
  const [earlier, current] = [sides.before.catalog.tools, sides.after.catalog.tools];
  const reproduction =
    index === undefined
      ? undefined
      : reproductionOf(current, { kind: "review", row: { finding, before, after }, index, earlier });
  const { witness, schema, client } = finding;
  // The text content of a result only repeats its structured content.
  const value =
    schema === "output" && isObject(witness?.structuredContent) ? witness.structuredContent : witness;
  return (
    <>
      <FindingText finding={finding} reproduction={reproduction} />
      <div className="actions">
        {before && after && before !== after && (
          <span
            className="outcome-change"
            title={client ? `In ${clientLabel(client)}` : "In a client that changes nothing"}
          >
            {before} <ArrowRight aria-label="then" /> <strong>{after}</strong>
          </span>
        )}
        <ShowCall finding={finding} reproduction={reproduction} />
      </div>
      {witness && (
        <p className="witness">
          {witnessLabel(finding)}: <code>{JSON.stringify(value)}</code>
        </p>
      )}
    </>
  );
}
