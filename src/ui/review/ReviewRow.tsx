import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { CLIENT_LABELS } from "../../engine/clients/ids.ts";
import { witnessLabel } from "../../engine/formats/summary.ts";
import { isObject } from "../../engine/json/value.ts";
import { FindingText, ShowCall } from "../findings/FindingRow.tsx";
import type { Row } from "./report.ts";

/** One finding, with its witness and what that comes to before and after. */
export function ReviewRow({ finding, before, after, proof }: Row): ReactNode {
  const { witness, schema, client } = finding;
  // The rest of a result only repeats this.
  const value =
    schema === "output" && isObject(witness?.structuredContent) ? witness.structuredContent : witness;
  return (
    <>
      <FindingText finding={finding} proof={proof} />
      <div className="actions">
        {before && after && before !== after && (
          <span
            className="outcome-change"
            title={client ? `In ${CLIENT_LABELS[client]}` : "In a client that changes nothing"}
          >
            {before} <ArrowRight aria-label="then" /> <strong>{after}</strong>
          </span>
        )}
        <ShowCall finding={finding} proof={proof} />
      </div>
      {witness && (
        <p className="witness">
          {witnessLabel(finding)}: <code>{JSON.stringify(value)}</code>
        </p>
      )}
    </>
  );
}
