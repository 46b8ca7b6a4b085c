/** Which of a check's findings are new in a tool, and which are gone. */
import { TOOL_LOSSES } from "../../causes/types.ts";
import type { ClientId } from "../../clients/ids.ts";
import { PositionIndex } from "../../samples/position-index.ts";
import { reportOn } from "../analyze-tool.ts";
import { identityOf, kindOf, matchFindings } from "../identity.ts";
import type { ToolUnderTest } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";

/** A finding, with the path in a call or a result that its pointer stands for. */
type Problem = Finding & { path: string };

export async function problemsOf(
  tested: ToolUnderTest,
  clients: readonly ClientId[] | undefined,
): Promise<Problem[]> {
  const { findings } = await reportOn(tested, clients);
  const positions = { input: tested.positions, output: new PositionIndex(tested.tool.outputSchema ?? {}) };
  return findings.map((finding) => ({
    ...finding,
    path: JSON.stringify(positions[finding.schema].near(finding.pointer).path),
  }));
}

/** The errors and warnings that are new or gone. One that only moved, such as into `$defs`, is neither. */
export function compareProblems(old: Problem[], current: Problem[]): { added: Finding[]; gone: Finding[] } {
  const pathKey = (problem: Problem): string => kindOf(problem) + problem.path;
  const byPointer = matchFindings(current, old);
  const { fresh, gone } = matchFindings(byPointer.fresh, byPointer.gone, pathKey);
  const remaining = new Set(current.flatMap((problem) => [identityOf(problem), pathKey(problem)]));
  // A client that loses the tool shows none of the tool's other problems.
  const lostBy = new Set(current.filter(losesTool).map(({ client }) => client));
  const isHidden = (problem: Problem): boolean =>
    !losesTool(problem) && problem.client !== null && lostBy.has(problem.client);
  const isGone = (problem: Problem): boolean =>
    !remaining.has(identityOf(problem)) && !remaining.has(pathKey(problem)) && !isHidden(problem);
  return { added: withoutNotes(fresh), gone: withoutNotes(gone.filter(isGone)) };
}

function withoutNotes(problems: Problem[]): Finding[] {
  return problems.filter(({ severity }) => severity !== "info").map(({ path: _, ...finding }) => finding);
}

/** True if a client does not get the tool at all. */
export function losesTool({ severity, harm }: Finding): boolean {
  return severity === "error" && TOOL_LOSSES.includes(harm);
}
