import type { Tool } from "../../src/engine/catalog/types.ts";
import { listedTool } from "../../src/engine/catalog/write.ts";
import type { JsonObject } from "../../src/engine/json/value.ts";
import type { Loopback } from "./loopback.ts";
import type { ModelCall, SentTool } from "./model.ts";

export const SERVER_NAME = "drift";

/** A framework or a program, set up for the mock model and the MCP server. */
export interface Agent {
  run(): Promise<unknown>;
  close(): Promise<unknown>;
  /** A program is slow to start, so it gets every round of calls in one run. */
  isProgram?: true;
  /** For a client that defers tools: the call that loads those with these names. */
  search?(names: string[]): Omit<ModelCall, "id">;
}

/** A tool, and the calls that the model makes of it. */
export interface Trial {
  /** The file or the seed that it came from. */
  source: string;
  tool: Tool;
  calls: JsonObject[];
  /** What the server returns for each call, where the catalog says. */
  result?: JsonObject;
}

/** What became of a trial. */
export interface Observation extends Omit<Trial, "calls"> {
  /** `lost`: the tool takes the others down with it. */
  sent: SentTool | "dropped" | "lost";
  /** `received` is null if the call never reached the server. Then, and for a given `result`, `answer` is what the model got. */
  calls: { args: JsonObject; received: JsonObject | null; answer?: unknown }[];
}

/** Shows whether the other tools of a list got through. */
const BYSTANDER: Trial = {
  source: "",
  tool: { name: "bystander", inputSchema: { type: "object" } },
  calls: [],
};

/** Clients rename tools, so each tool is known by a label at the start of its description. */
const labelOf = (index: number): string => `Probe ${index}.`;

function labelled({ tool, ...rest }: Trial, index: number): Trial {
  const description = [labelOf(index), tool.description].filter(Boolean).join(" ");
  return { ...rest, tool: { ...tool, description } };
}

/** In each round the model calls every tool once, so the server can tell the calls apart by the tool's name. */
async function observeTogether(
  trials: Trial[],
  agent: Agent,
  { script }: Loopback,
): Promise<Observation[] | Error> {
  const seen = trials.map(
    (trial): Observation => ({
      ...trial,
      sent: "dropped",
      calls: trial.calls.map((args) => ({ args, received: null })),
    }),
  );
  const rounds = Math.max(1, ...trials.map(({ calls }) => calls.length));
  let round = -1;
  const idOf = (index: number): string => `call_${round}_${index}`;

  script.handle = (name, args) => {
    const observation = seen.find(({ tool }) => tool.name === name);
    const call = observation?.calls[round];
    if (call) call.received = args;
    if (observation?.result) return observation.result;
    // No client checks an error result against an `outputSchema`, so none ends its run over this one.
    return {
      isError: observation?.tool.outputSchema !== undefined,
      content: [{ type: "text", text: "Received." }],
    };
  };

  while (round < rounds - 1) {
    const first = round + 1;
    const last = agent.isProgram ? rounds - 1 : first;
    let search = agent.search?.(trials.map(({ tool }) => tool.name));
    let isDone = false;
    script.decide = (tools, answers) => {
      const sent = trials.map((_, index) =>
        tools.find(({ description }) => description.includes(labelOf(index))),
      );
      if (search && tools.length > 0) {
        const call = { ...search, id: "search" };
        search = undefined;
        return [call];
      }
      // The list is lost, or the request is a side task, such as naming the session.
      if (!sent[0] || isDone) return [];
      for (const [index, observation] of seen.entries()) {
        if (round < 0) observation.sent = sent[index] ?? "dropped";
        const call = observation.calls[round];
        if (call && (!call.received || observation.result)) call.answer ??= answers.get(idOf(index));
      }
      while (round < last) {
        round++;
        const calls = trials.flatMap(({ calls: { [round]: args } }, index) => {
          const tool = sent[index];
          return args && tool ? [{ id: idOf(index), name: tool.name, namespace: tool.namespace, args }] : [];
        });
        if (calls.length > 0) return calls;
      }
      isDone = true;
      return [];
    };
    const error = await agent.run().then(
      () => new Error("The run ended early, with no error."),
      (thrown: unknown) => new Error(String(thrown)),
    );
    // One call that ends the run may keep the others from being made.
    if (round < first || (!isDone && trials.length > 2)) return error;
  }
  return seen.map((observation) =>
    observation.sent === "dropped" ? { ...observation, calls: [] } : observation,
  );
}

/** Runs the trials in one list, and in halves where that list is lost, to find the tools that cause it. */
export async function observe(
  trials: Trial[],
  connect: () => Promise<Agent>,
  loopback: Loopback,
): Promise<Observation[]> {
  const listed = [BYSTANDER, ...trials].map(labelled);
  loopback.script.tools = listed.map(({ tool }) => listedTool(tool));
  const agent = await connect();
  const seen = await observeTogether(listed, agent, loopback).finally(() => agent.close());
  if (!(seen instanceof Error)) return seen.slice(1);
  if (trials.length === 0)
    throw new Error(`Not even a tool without parameters reached the mock model. ${seen.message}`);
  if (trials.length === 1) return trials.map((trial) => ({ ...trial, sent: "lost", calls: [] }));
  const half = Math.ceil(trials.length / 2);
  return [
    ...(await observe(trials.slice(0, half), connect, loopback)),
    ...(await observe(trials.slice(half), connect, loopback)),
  ];
}
