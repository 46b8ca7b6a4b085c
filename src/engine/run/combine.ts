import type { Catalog, CatalogProblem, Tool } from "../catalog/types.ts";
import { catalogBlockers } from "../clients/blockers.ts";
import { DEFAULT_CLIENTS } from "../clients/ids.ts";
import type { Blocker } from "../clients/types.ts";
import { firingFinding } from "../findings/clients.ts";
import { blankFinding, ownFinding, RULES, type Rule } from "../findings/rules.ts";
import type { AnalyzeOptions, Finding, ToolReport } from "../findings/types.ts";
import { getOwn } from "../json/value.ts";
import { code } from "../text.ts";

/** For a catalog that the library's caller put together, with problems of their own. */
const OTHER_PROBLEM: Rule = {
  severity: "warning",
  cause: "catalog-file",
  harm: "none",
  title: "The catalog has a problem",
  advice: "Correct the catalog at the place that the message names.",
};

/** Joins the tools' reports, which are in catalog order, and adds what only the whole catalog shows. */
export function combineReports(
  catalog: Catalog,
  reports: readonly ToolReport[],
  options: AnalyzeOptions = {},
): { findings: Finding[]; blockers: Blocker[] } {
  const published = catalog.tools.flatMap((tool, index): Tool[] => {
    const inputSchema = reports[index]?.published;
    if (inputSchema === null) return [];
    return [inputSchema ? { ...tool, inputSchema } : tool];
  });
  const clients = [...new Set(options.clients ?? DEFAULT_CLIENTS)];
  const ofCatalog = clients.flatMap((client) => catalogBlockers(client, published));
  return {
    findings: [
      ...catalog.problems.map(problemFinding),
      ...duplicateNames(catalog.tools),
      ...ofCatalog.map(({ tool, client, firing }) => firingFinding(tool ?? "", client, firing)),
      ...reports.flatMap(({ findings }) => findings),
    ],
    blockers: [...reports.flatMap(({ blockers }) => blockers), ...ofCatalog],
  };
}

function problemFinding({ rule, severity, message, tool = "", position }: CatalogProblem): Finding {
  const known = getOwn<Rule>(RULES, rule) ?? OTHER_PROBLEM;
  const placed = position
    ? `${message.replace(/\.$/, "")} (line ${position.line}, column ${position.column}).`
    : message;
  return blankFinding(rule, known, { tool, severity, message: placed });
}

function duplicateNames(tools: Tool[]): Finding[] {
  const counts = new Map<string, number>();
  for (const { name } of tools) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count > 1)
    .map(([tool, count]) =>
      ownFinding("catalog/duplicate-name", {
        tool,
        severity: "error",
        message: `${count} tools are named ${code(tool)}, so a call can reach only one of them.`,
      }),
    );
}
