import type { Catalog, Tool } from "../catalog/types.ts";
import { blocksAllTools, catalogBlockers, isUncertainLimit } from "../clients/blockers.ts";
import { type ClientId, DEFAULT_CLIENTS, hasAllClients } from "../clients/ids.ts";
import { loadRoute, routeOf } from "../clients/load.ts";
import type { Blocker } from "../clients/types.ts";
import { catalogFindings, problemFinding } from "../findings/catalog.ts";
import { firingFinding } from "../findings/clients.ts";
import { versionsForList, withOlderVersions } from "../findings/older-versions.ts";
import type { AnalyzeOptions, Finding, ToolReport } from "../findings/types.ts";
import { fixListMembers } from "../fixes/patches/fix-members.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import type { ClientSelection, WholeReport } from "./runner.ts";

/** The clients to check a tool for: the chosen ones. The defaults, or all, include the one it was written for. */
export function clientsOf({ writtenFor }: Partial<Tool>, chosen: ClientSelection["clients"]): ClientId[] {
  const ofFormat = writtenFor && (!chosen || hasAllClients(chosen)) ? [writtenFor] : [];
  return [...new Set([...(chosen ?? DEFAULT_CLIENTS), ...ofFormat])];
}

/** `ToolReport.published` for each tool, in order. */
type Published = readonly ToolReport["published"][];
type WholeCatalog = Catalog & { unlisted?: string[] };

const asFinding = ({ tool, client, firing }: Blocker): Finding => firingFinding(tool ?? "", client, firing);

/** Runs the checks that need the whole catalog. A fix of the list's own members goes to the findings that it ends. */
export async function checkWhole(
  catalog: WholeCatalog,
  schemas: Published,
  options: AnalyzeOptions,
): Promise<WholeReport> {
  const whole = await findInWhole(catalog, schemas, options);
  const fix =
    whole.findings.some(({ cause }) => cause === "malformed-member") && fixListMembers(catalog.extras ?? {});
  if (!fix) return whole;
  const fixed = await findInWhole({ ...catalog, extras: fix.after }, schemas, options);
  // These findings have no pointer, so only their messages differ.
  const remaining = new Set(fixed.findings.map(({ message }) => message));
  return {
    ...whole,
    findings: whole.findings.map((each) => (remaining.has(each.message) ? each : { ...each, fix })),
  };
}

async function findInWhole(
  catalog: WholeCatalog,
  schemas: Published,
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
  const findings = [
    ...catalog.problems.map(problemFinding),
    ...catalogFindings({ ...catalog, clients, converter: converter.id }),
  ];
  const problems: Blocker[] = [];
  for (const route of await Promise.all(clients.map(loadRoute))) {
    const tools = published.filter((tool) => clientsOf(tool, options.clients).includes(route.id));
    const problemsIn = (id: ClientId): Blocker[] =>
      catalogBlockers(routeOf(id), { ...rest, tools }, options.serverName);
    const own = problemsIn(route.id);
    problems.push(...own);
    const older = (id: ClientId): Finding[] => problemsIn(id).map(asFinding);
    findings.push(...(await withOlderVersions(own.map(asFinding), versionsForList(route), older)));
  }
  const blockers = problems.filter(({ firing }) => blocksAllTools(firing) && !isUncertainLimit(firing.rule));
  return { findings, blockers, shadowed: problems.filter(({ firing }) => !blocksAllTools(firing)), clients };
}
