/** The cells of the compatibility table. Each comes from running the engine. */

import { getOrCreate } from "../../src/engine/cache/memoize.ts";
import { readCatalog } from "../../src/engine/catalog/read.ts";
import type { Tool } from "../../src/engine/catalog/types.ts";
import { HARMS } from "../../src/engine/causes/types.ts";
import { CLIENT_IDS, type ClientId, clientLabel, pin, productOf } from "../../src/engine/clients/ids.ts";
import { loadRoute } from "../../src/engine/clients/load.ts";
import { releasesOf } from "../../src/engine/clients/releases.ts";
import { routeTool } from "../../src/engine/clients/routed-tool.ts";
import { giveResult } from "../../src/engine/clients/send.ts";
import type { ModelView } from "../../src/engine/clients/types.ts";
import { firingFinding } from "../../src/engine/findings/clients.ts";
import { compareHarm } from "../../src/engine/findings/order.ts";
import type { Finding } from "../../src/engine/findings/types.ts";
import { groupBy } from "../../src/engine/lists.ts";
import { catalogText, type Example, type Examples } from "../../src/engine/rules/examples.ts";
import { severityOf } from "../../src/engine/rules/rule.ts";
import { analyze } from "../../src/engine/run/library.ts";

export const NOTHING_KNOWN = "–";

interface Run {
  findings: Finding[];
  view: ModelView;
  /** The tool's own name. */
  name: string;
}

/** The client in each of its listed versions, or alone if it has none. */
function versionsOf(client: ClientId): ClientId[] {
  const releases = releasesOf(productOf(client));
  return releases.length > 0 ? releases.map((release) => pin(client, release)) : [client];
}

const checks = new Map<string, Promise<{ tool: Tool; findings: Finding[] }>>();

async function run(client: ClientId, example: Example): Promise<Run> {
  const text = catalogText(example);
  // One check for all clients is much faster than one for each.
  const { tool, findings } = await getOrCreate(checks, text, async () => {
    const catalog = readCatalog(text);
    const { findings } = await analyze(catalog, { clients: CLIENT_IDS.flatMap(versionsOf) });
    return { tool: catalog.tools[0] as Tool, findings };
  });
  const routed = routeTool(await loadRoute(client), tool);
  const given = example.result && (await giveResult(routed, example.result));
  const own = given
    ? [given.rejectedBy ?? given.lostBy ?? []]
        .flat()
        .map((firing) => firingFinding(tool.name, client, firing))
    : findings.filter((finding) => finding.client === client);
  return { findings: own, view: routed.view, name: tool.name };
}

/** The worst thing that the feature adds in one version of one client, as a reference link to its rule. */
async function effectOf(client: ClientId, { flags, passes, ...shared }: Examples): Promise<string> {
  const { findings, view, name } = await run(client, { ...shared, ...flags });
  const without = await run(client, { ...shared, ...passes });
  const countIn = (some: Finding[], id: string): number => some.filter(({ rule }) => rule === id).length;
  const [worst] = findings
    .filter(({ rule, harm }) => harm !== "none" && countIn(findings, rule) > countIn(without.findings, rule))
    .sort(compareHarm);
  if (worst) {
    const { certain, possible } = HARMS[worst.harm];
    if (worst.severity === "error") return `[**${certain}**][${worst.rule}]`;
    const isUsual = certain === possible && worst.severity === severityOf({ harm: worst.harm });
    return `[${certain}${isUsual ? "" : "?"}][${worst.rule}]`;
  }
  const naming = (await loadRoute(client)).stages.flatMap(({ rules }) => rules).findLast((rule) => rule.name);
  if (naming && name !== without.name && !view.sentName?.includes(name)) return `[renamed][${naming.id}]`;
  const added = view.firings.filter(
    ({ rule }) => !without.view.firings.some((each) => each.rule.id === rule.id),
  );
  const past = added.find(({ rule }) => rule.isPast)?.rule;
  const removed = past?.versions?.removed ?? "";
  if (past)
    return `${/^\d/.test(removed) ? `before ${removed}` : "formerly"}: [${HARMS[past.harm].certain}][${past.id}]`;
  if (view.blockedBy?.harm === "none") return `[hidden][${view.blockedBy.rule.id}]`;
  const rewritten = added.find(({ harm }) => harm === "none");
  return rewritten ? `[rewritten][${rewritten.rule.id}]` : NOTHING_KNOWN;
}

/** One line for each span of versions with the same effect. */
async function linesOf(client: ClientId, feature: Examples): Promise<string> {
  const releases = releasesOf(productOf(client));
  const effects = await Promise.all(versionsOf(client).map((version) => effectOf(version, feature)));
  const older = effects.flatMap((effect, index) =>
    index < effects.length - 1 && effect !== effects[index + 1] ? `up to ${releases[index]}: ${effect}` : [],
  );
  return [...older, `${older.length > 0 ? "later: " : ""}${effects.at(-1)}`].join("<br>");
}

/** The cell of one product. Its variants are named only where they differ. */
export async function cellOf(variants: readonly ClientId[], feature: Examples): Promise<string> {
  const cells = await Promise.all(
    variants.map(async (client) => ({
      variant: /\((.*)\)/.exec(clientLabel(client))?.[1] ?? "default",
      text: await linesOf(client, feature),
    })),
  );
  // Variants with the same words share a line, which links to the first one's rule.
  const groups = [...groupBy(cells, ({ text }) => text.replace(/\]\[.*?\]/g, "")).values()];
  if (groups.length === 1) return cells[0]?.text as string;
  return groups
    .filter(([first]) => first?.text !== NOTHING_KNOWN)
    .map((group) => `_${group.map(({ variant }) => variant).join(", ")}:_ ${group[0]?.text}`)
    .join("<br>");
}
