import { isWithin } from "../json/pointer.ts";
import { groupBy } from "../lists.ts";
import { CAUSES, type CauseId } from "./index.ts";

interface Located {
  cause: CauseId;
  tool: string;
  schema: string;
  pointer: string;
}

export const schemaKey = ({ tool, schema }: Located): string => `${schema} ${tool}`;

/** A finding that is only an effect of a problem at or above its location gets that problem's cause. */
export function causeFinder(findings: readonly Located[]): (finding: Located) => CauseId {
  const explaining = groupBy(
    findings.filter(({ cause }) => CAUSES[cause].explains),
    schemaKey,
  );
  const causeOf = (finding: Located): CauseId => {
    const origin = explaining
      .get(schemaKey(finding))
      ?.find(
        ({ cause, pointer }) =>
          CAUSES[cause].explains?.includes(finding.cause) && isWithin(finding.pointer, pointer),
      );
    return origin ? causeOf(origin) : finding.cause;
  };
  return causeOf;
}
