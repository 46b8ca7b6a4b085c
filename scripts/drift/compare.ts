import { describeDifference } from "../../checks/difference.ts";
import { upToProvider } from "../../checks/mocked.ts";
import { blocksAllTools } from "../../src/engine/clients/blockers.ts";
import { CLIENT_IDS } from "../../src/engine/clients/ids.ts";
import { loadRoute } from "../../src/engine/clients/load.ts";
import { routeTool } from "../../src/engine/clients/routed-tool.ts";
import { sendCall } from "../../src/engine/clients/send.ts";
import type { Route } from "../../src/engine/clients/stage.ts";
import type { Json } from "../../src/engine/json/value.ts";
import { groupBy } from "../../src/engine/lists.ts";
import { type Observation, SERVER_NAME } from "./observe.ts";

/** What one real client did. It holds the tools and calls, so it stays valid when the generator changes. */
export interface Recording {
  client: string;
  /** Absent for a framework, which is several packages. */
  version?: string;
  observations: Observation[];
}

const KINDS = ["tools", "descriptions", "calls"] as const;

/** Gemini CLI adds this property, and Wiretype describes it in its own words. */
const REWORDED = "/schema/properties/wait_for_previous/description";

interface Comparison {
  kind: (typeof KINDS)[number];
  subject: string;
  difference: string | undefined;
}

const declaration = ({ name, schema, strict }: { name: string; schema: Json; strict: boolean }): Json => ({
  name,
  schema,
  strict,
});

/** Two texts from just before their first difference, since a long one is shown only in part. */
function fromDifference(ours: string, real: string): [string, string] {
  let same = 0;
  while (same < ours.length && ours[same] === real[same]) same++;
  const start = Math.max(0, same - 20);
  return [ours.slice(start), real.slice(start)];
}

function compareTool(route: Route, { source, tool, sent: real, calls }: Observation): Comparison[] {
  const routed = routeTool(route, tool, SERVER_NAME);
  const { sent, blockedBy } = routed.view;
  const subject = `${source}, ${tool.name}`;
  const ours = sent ? declaration(sent) : blockedBy && blocksAllTools(blockedBy) ? "lost" : "dropped";
  const difference = describeDifference(ours, typeof real === "string" ? real : declaration(real), REWORDED);
  const comparisons: Comparison[] = [{ kind: "tools", subject, difference }];
  if (sent && typeof real !== "string")
    comparisons.push({
      kind: "descriptions",
      subject: `${subject}, description`,
      difference: describeDifference(...fromDifference(sent.description ?? "", real.description)),
    });
  for (const { args, received } of calls)
    comparisons.push({
      kind: "calls",
      subject: `${subject}, called with ${JSON.stringify(args).slice(0, 120)}`,
      difference: describeDifference(sent && sendCall(routed, args).sent, received),
    });
  return comparisons;
}

/** Prints how far Wiretype agrees with a recording, and gives the number of differences. */
export async function compare(
  { client, version, observations }: Recording,
  mostShown: number,
  print: (line: string) => void,
): Promise<number> {
  const title = version ? `${client} ${version}` : client;
  const id = CLIENT_IDS.find((known) => known === client);
  if (!id) {
    const calls = observations.flatMap((observation) => observation.calls);
    print(`${title}: not modelled; ${observations.length} tools and ${calls.length} calls are recorded`);
    return 0;
  }
  const route = upToProvider(await loadRoute(id));
  const byKind = groupBy(
    observations.flatMap((observation) => compareTool(route, observation)),
    ({ kind }) => kind,
  );
  print(title);
  let total = 0;
  for (const kind of KINDS) {
    const all = byKind.get(kind);
    if (!all) continue;
    const different = all.filter(({ difference }) => difference !== undefined);
    const agreed = all.length - different.length;
    const share = (Math.floor((agreed / all.length) * 1000) / 10).toFixed(1);
    print(`  ${agreed} of ${all.length} ${kind} agree (${share}%)`);
    for (const { subject, difference } of different.slice(0, mostShown))
      print(`    ${subject}: ${difference}`);
    if (mostShown > 0 && different.length > mostShown) print(`    and ${different.length - mostShown} more`);
    total += different.length;
  }
  return total;
}
