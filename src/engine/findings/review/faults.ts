/** Which of a check's findings are new in a tool, and which are gone. */
import type { Harm } from "../../causes/types.ts";
import type { ClientId } from "../../clients/ids.ts";
import { PositionIndex } from "../../samples/position-index.ts";
import { reportOn } from "../analyze-tool.ts";
import { identityOf, kindOf, matchFindings } from "../identity.ts";
import type { ToolUnderTest } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";

/** A finding, with the path in a call or a result that its pointer stands for. */
export type Fault = Finding & { path: string };

const LOSSES: readonly Harm[] = ["server-lost", "request-refused", "tool-lost"];

export async function faultsOf(
  tested: ToolUnderTest,
  clients: readonly ClientId[] | undefined,
): Promise<Fault[]> {
  const { findings } = await reportOn(tested, clients);
  const positions = { input: tested.positions, output: new PositionIndex(tested.tool.outputSchema ?? {}) };
  return findings.map((finding) => ({
    ...finding,
    path: JSON.stringify(positions[finding.schema].near(finding.pointer).path),
  }));
}

/** A fault that has only moved in the schema, as into an `anyOf` or `$defs`, is neither. */
export function compareFaults(old: Fault[], current: Fault[]): { fresh: Fault[]; gone: Fault[] } {
  const pathKey = (fault: Fault): string => kindOf(fault) + fault.path;
  const byPlace = matchFindings(current, old);
  const { fresh, gone } = matchFindings(byPlace.fresh, byPlace.gone, pathKey);
  const remaining = new Set(current.flatMap((fault) => [identityOf(fault), pathKey(fault)]));
  // A route that has lost the tool shows none of its other faults.
  const lostBy = new Set(current.filter(isLoss).map(({ client }) => client));
  const isHidden = (fault: Fault): boolean =>
    !isLoss(fault) && fault.client !== null && lostBy.has(fault.client);
  return {
    fresh: fresh.filter(isFault),
    gone: gone.filter(
      (fault) =>
        isFault(fault) &&
        !remaining.has(identityOf(fault)) &&
        !remaining.has(pathKey(fault)) &&
        !isHidden(fault),
    ),
  };
}

function isFault({ severity }: Finding): boolean {
  return severity !== "info";
}

/** A route does not get the tool at all. */
export function isLoss({ severity, harm }: Finding): boolean {
  return severity === "error" && LOSSES.includes(harm);
}
