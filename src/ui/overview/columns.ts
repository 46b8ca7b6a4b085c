import type { ClientId } from "../../engine/clients/ids.ts";
import { chosenClient } from "../../engine/findings/identity.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { groupBy } from "../../engine/lists.ts";
import { violatesSpec } from "../../engine/report/usability.ts";
import type { Analysis } from "../compute/results.ts";

/** Whether a client's column shows a finding. As in the summary, an error that names no client holds in each. */
export function belongsTo(client: ClientId | null | undefined, finding: Finding): boolean {
  if (chosenClient(finding) === client) return true;
  return client === "spec" ? violatesSpec(finding) : !finding.client && finding.severity === "error";
}

/** The clients of each column, which agree on every tool. A first column with none has what holds for every client. */
export function clientColumns(clients: readonly ClientId[], { byTool, blockers }: Analysis): ClientId[][] {
  const problems = byTool.flatMap((findings = []) => findings.filter(({ severity }) => severity !== "info"));
  const resultKey = (id: ClientId): string => {
    const own = problems
      .filter((each) => belongsTo(id, each))
      .map((each) => [each.tool, each.severity, each.cause, each.harm, each.schema, each.pointer]);
    return JSON.stringify([
      own.sort(),
      blockers.filter(({ client }) => client === id).map(({ tool }) => tool),
    ]);
  };
  return [...(problems.some(({ client }) => !client) ? [[]] : []), ...groupBy(clients, resultKey).values()];
}
