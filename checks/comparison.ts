// Compares what Wiretype predicts with what a real client did. The checks and the drift script share it.
import { blocksAllTools, catalogBlockers, numberNames } from "../src/engine/clients/blockers.ts";
import { type RoutedTool, routeTool } from "../src/engine/clients/routed-tool.ts";
import { sendCall } from "../src/engine/clients/send.ts";
import type { Route } from "../src/engine/clients/stage.ts";
import type { PublishedList, SentTool } from "../src/engine/clients/types.ts";
import type { Json, JsonObject } from "../src/engine/json/value.ts";
import { groupBy } from "../src/engine/lists.ts";
import { describeDifference } from "./difference.ts";

export interface Comparison {
  kind: "lists" | "tools" | "descriptions" | "calls" | "results";
  subject: string;
  difference: string | undefined;
}

/** What became of a tool. `lost` means that the other tools of its list went with it. */
export type Outcome = SentTool | "dropped" | "lost";

/** Gemini CLI adds this property, and Wiretype describes it in its own words. */
const REWORDED = "/schema/properties/wait_for_previous/description";

/** Routes a whole list, in which one tool can take another's name or lose the list for all. */
export function routeList(route: Route, list: PublishedList, serverName: string) {
  const routed = new Map(list.tools.map((tool) => [tool.name, routeTool(route, tool, serverName)]));
  const blockers = catalogBlockers(route, list, serverName);
  const isLost = [
    ...blockers.map(({ firing }) => firing),
    ...[...routed.values()].flatMap(({ view }) => view.blockedBy ?? []),
  ].some(blocksAllTools);
  const names = numberNames(
    route,
    [...routed].map(([name, { view }]) => view.sent?.name ?? name),
  );
  const outcomeOf = (name: string): Outcome => {
    if (isLost) return "lost";
    const sent = !blockers.some(({ tool }) => tool === name) && routed.get(name)?.view.sent;
    return sent ? { ...sent, name: names[[...routed.keys()].indexOf(name)] as string } : "dropped";
  };
  return { routed, isLost, outcomeOf };
}

function declaration(outcome: Outcome): Json {
  if (typeof outcome === "string") return outcome;
  return { name: outcome.name, schema: outcome.schema, strict: outcome.strict };
}

export function compareTool(subject: string, ours: Outcome, real: Outcome): Comparison[] {
  const difference = describeDifference(declaration(ours), declaration(real), REWORDED);
  const comparisons: Comparison[] = [{ kind: "tools", subject, difference }];
  if (typeof ours !== "string" && typeof real !== "string" && real.description !== undefined)
    comparisons.push({
      kind: "descriptions",
      subject: `${subject}, description`,
      difference: describeDifference(ours.description ?? "", real.description),
    });
  return comparisons;
}

/** `received` is null if the call never reached the server. */
export function compareCall(
  subject: string,
  routed: RoutedTool | undefined,
  args: JsonObject,
  received: Json,
): Comparison {
  return {
    kind: "calls",
    subject: `${subject}, called with ${JSON.stringify(args).slice(0, 120)}`,
    difference: describeDifference(routed ? sendCall(routed, args).sent : null, received),
  };
}

export function differencesIn(comparisons: Comparison[]): string[] {
  return comparisons.flatMap(({ subject, difference }) => (difference ? `${subject}: ${difference}` : []));
}

/** For each kind, a line with the share that agrees, and then its first differences. */
export function summarize(comparisons: Comparison[], mostShown: number): string[] {
  return [...groupBy(comparisons, ({ kind }) => kind)].flatMap(([kind, all]) => {
    const differences = differencesIn(all);
    const agreed = all.length - differences.length;
    const share = (Math.floor((agreed / all.length) * 1000) / 10).toFixed(1);
    const shown = differences.slice(0, mostShown);
    if (mostShown > 0 && differences.length > mostShown)
      shown.push(`and ${differences.length - mostShown} more`);
    return [`  ${agreed} of ${all.length} ${kind} agree (${share}%)`, ...shown.map((line) => `    ${line}`)];
  });
}
