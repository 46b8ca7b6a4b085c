import type { Catalog, Tool } from "../catalog/types.ts";
import { blocksAllTools, catalogBlockers, isUncertainLimit } from "../clients/blockers.ts";
import { type ClientId, DEFAULT_CLIENTS } from "../clients/ids.ts";
import { loadRoute } from "../clients/load.ts";
import { catalogFindings, problemFinding } from "../findings/catalog.ts";
import { firingFinding } from "../findings/clients.ts";
import type { AnalyzeOptions, ToolReport } from "../findings/types.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import type { ClientSelection, WholeReport } from "./runner.ts";

/** The clients to check a tool for: the chosen ones, or else the defaults and the one it was written for. */
export function clientsOf({ writtenFor }: Partial<Tool>, chosen: ClientSelection["clients"]): ClientId[] {
  return [...new Set(chosen ?? [...DEFAULT_CLIENTS, ...(writtenFor ? [writtenFor] : [])])];
}

/** Runs the checks that need the whole catalog. `schemas` has `ToolReport.published` for each tool, in order. */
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
  // With a converter, the SDK writes the list, so the catalog's other members do not count.
  const rest = converter.id === "none" && catalog;
  const problems = (await Promise.all(clients.map(loadRoute))).flatMap((route) => {
    const tools = published.filter((tool) => clientsOf(tool, options.clients).includes(route.id));
    return catalogBlockers(route, { ...rest, tools }, options.serverName);
  });
  const findings = [
    ...catalog.problems.map(problemFinding),
    ...catalogFindings({ tools: catalog.tools, clients, converter: converter.id }),
    ...problems.map(({ tool, client, firing }) => firingFinding(tool ?? "", client, firing)),
  ];
  const blockers = problems.filter(({ firing }) => blocksAllTools(firing) && !isUncertainLimit(firing.rule));
  return { findings, blockers, shadowed: problems.filter(({ firing }) => !blocksAllTools(firing)), clients };
}
