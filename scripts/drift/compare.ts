import {
  type Comparison,
  compareCall,
  compareTool,
  differencesIn,
  routeList,
  summarize,
} from "../../checks/comparison.ts";
import { recordedClient, upToProvider } from "../../checks/mocked.ts";
import { loadRoute } from "../../src/engine/clients/load.ts";
import type { Route } from "../../src/engine/clients/stage.ts";
import { type Observation, SERVER_NAME } from "./observe.ts";

/** What one real client did. It holds the tools and calls, so it stays valid when the generator changes. */
export interface Recording {
  client: string;
  /** Absent for a framework, which is several packages. */
  version?: string;
  observations: Observation[];
}

function compareObservation(route: Route, { source, tool, sent, calls }: Observation): Comparison[] {
  const { routed, outcomeOf } = routeList(route, { tools: [tool] }, SERVER_NAME);
  const subject = `${source}, ${tool.name}`;
  return [
    ...compareTool(subject, outcomeOf(tool.name), sent),
    ...calls.map(({ args, received }) => compareCall(subject, routed.get(tool.name), args, received)),
  ];
}

/** Prints how far Wiretype agrees with a recording, and gives the number of differences. */
export async function compare(
  { client, version, observations }: Recording,
  mostShown: number,
  print: (line: string) => void,
): Promise<number> {
  const title = version ? `${client} ${version}` : client;
  const id = recordedClient(client, version);
  if (!id) {
    const calls = observations.flatMap((observation) => observation.calls);
    print(`${title}: not modelled; ${observations.length} tools and ${calls.length} calls are recorded`);
    return 0;
  }
  const route = upToProvider(await loadRoute(id));
  const comparisons = observations.flatMap((observation) => compareObservation(route, observation));
  for (const line of [title, ...summarize(comparisons, mostShown)]) print(line);
  return differencesIn(comparisons).length;
}
