import type { Catalog, CatalogProblem, Tool } from "../catalog/types.ts";
import { catalogFaults, isInDoubt, takesAll } from "../clients/blockers.ts";
import { type ClientId, DEFAULT_CLIENTS } from "../clients/ids.ts";
import { loadRoute } from "../clients/load.ts";
import { firingFinding } from "../findings/clients.ts";
import { nullForOptional } from "../findings/null-for-optional.ts";
import { blankFinding, ownFinding, RULES, type Rule } from "../findings/rules.ts";
import type { AnalyzeOptions, Finding, LocatedFinding, ToolReport } from "../findings/types.ts";
import { isUnchecked } from "../findings/unchecked.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { getOwn, jsonEqual } from "../json/value.ts";
import { code } from "../text.ts";
import type { ClientSelection, WholeReport } from "./runner.ts";

/** For a catalog that the library's caller put together, with problems of their own. */
const OTHER_PROBLEM: Rule = {
  severity: "warning",
  cause: "catalog-file",
  harm: "none",
  title: "The catalog has a problem",
  advice: "Correct the catalog at the place that the message names.",
};

export function clientsOf({ writtenFor }: Partial<Tool>, chosen: ClientSelection["clients"]): ClientId[] {
  return [...new Set(chosen ?? [...DEFAULT_CLIENTS, ...(writtenFor ? [writtenFor] : [])])];
}

/** What only the whole catalog shows. `schemas` has each tool's published one, as its report gives it. */
export async function checkWhole(
  catalog: Catalog,
  schemas: readonly ToolReport["published"][],
  options: AnalyzeOptions,
): Promise<WholeReport> {
  const published = catalog.tools.flatMap((tool, index): Tool[] => {
    const inputSchema = schemas[index];
    if (inputSchema === null) return [];
    return [inputSchema ? { ...tool, inputSchema } : tool];
  });
  const clients = [...new Set([{}, ...catalog.tools].flatMap((tool) => clientsOf(tool, options.clients)))];
  const converter = getConverter(options.converter);
  // Behind a converter it is the SDK that writes the list.
  const rest = converter.id === "none" && catalog;
  const faults = (await Promise.all(clients.map(loadRoute))).flatMap((route) => {
    const tools = published.filter((tool) => clientsOf(tool, options.clients).includes(route.id));
    return catalogFaults(route, { ...rest, tools }, options.serverName);
  });
  const findings = [
    ...catalog.problems.map(problemFinding),
    ...duplicateNames(catalog.tools),
    ...(clients.includes("spec") ? nullForOptional(catalog.tools) : []),
    // From the inside, the server's own schemas show whether that is so.
    ...(converter.id === "inside" ? [] : noParameters(catalog.tools)),
    ...faults.map(({ tool, client, firing }) => firingFinding(tool ?? "", client, firing)),
  ];
  const blockers = faults.filter(({ firing }) => takesAll(firing) && !isInDoubt(firing.rule));
  return { findings, blockers, shadowed: faults.filter(({ firing }) => !takesAll(firing)), clients };
}

function problemFinding({ rule, message, tool = "", position, ...problem }: CatalogProblem): LocatedFinding {
  const known = getOwn<Rule>(RULES, rule) ?? OTHER_PROBLEM;
  // A problem of the reader is at least a warning, which is too much where nothing breaks.
  const severity = known.severity === "info" || isUnchecked(known) ? known.severity : problem.severity;
  if (!position) return blankFinding(rule, known, { tool, severity, message });
  const placed = `${message.replace(/\.$/, "")} (line ${position.line}, column ${position.column}).`;
  return { ...blankFinding(rule, known, { tool, severity, message: placed }), position };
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

/** What an SDK that knows only zod 3 publishes of any zod 4 shape. */
const EMPTIED = {
  type: "object",
  properties: {},
  additionalProperties: false,
  $schema: "http://json-schema.org/draft-07/schema#",
};

function noParameters(tools: Tool[]): Finding[] {
  if (tools.length === 0 || !tools.every(({ inputSchema }) => jsonEqual(inputSchema, EMPTIED))) return [];
  const message =
    "Every tool is listed with no parameters, as happens when zod 4 schemas are given to an SDK that knows only zod 3. Each call then throws.";
  return [ownFinding("catalog/no-parameters", { tool: "", message })];
}
