import { listedTool } from "../../src/engine/catalog/listed.ts";
import type { Tool } from "../../src/engine/catalog/types.ts";
import type { Json, JsonObject } from "../../src/engine/json/value.ts";
import type { Agent } from "./agents.ts";
import type { Loopback } from "./loopback.ts";
import type { SentTool } from "./model.ts";

/** A tool, and the calls that the model makes of it. */
export interface Trial {
  tool: Tool;
  calls: JsonObject[];
}

/** What becomes of a trial. */
export type Fate = {
  /** `lost`: the tool takes the others down with it. */
  sent: { name: string; schema: Json; strict: boolean } | "dropped" | "lost";
  /** For each call, what the server received, or null if nothing. */
  received: (JsonObject | null)[];
};

/** Shows whether the other tools of a list got through. */
const BYSTANDER: Trial = { tool: { name: "bystander", inputSchema: { type: "object" } }, calls: [] };

/** No client checks an error result against an `outputSchema`, so none ends its run over this one. */
const RESULT = { isError: true, content: [{ type: "text", text: "Received." }] };

/** Frameworks rename tools but keep descriptions, so each tool is known by the one that it is given here. */
const labelOf = (index: number): string => `Tool ${index}.`;

async function observeTogether(
  trials: Trial[],
  agent: Agent,
  loopback: Loopback,
): Promise<Fate[] | undefined> {
  const received = trials.map(({ calls }) => calls.map((): JsonObject | null => null));
  let sent: (SentTool | undefined)[] = [];
  const rounds = Math.max(1, ...trials.map(({ calls }) => calls.length));
  for (let round = 0; round < rounds; round++) {
    let turns = 0;
    loopback.script.decide = (tools) => {
      if (turns++ > 0) return [];
      sent = trials.map((_, index) => tools.find(({ description }) => description === labelOf(index)));
      return trials.flatMap(({ calls: { [round]: args } }, index) => {
        const name = sent[index]?.name;
        return args && name ? [{ name, args }] : [];
      });
    };
    loopback.script.handle = (name, args) => {
      received[trials.findIndex(({ tool }) => tool.name === name)]?.splice(round, 1, args);
      return RESULT;
    };
    const threw = await agent.run().then(
      () => false,
      () => true,
    );
    // One call that ends the run may keep the others from being made.
    if (!sent[0] || (threw && trials.length > 2)) return undefined;
  }
  return sent.map((tool, index) => ({
    sent: tool ? { name: tool.name, schema: tool.schema, strict: tool.strict } : "dropped",
    received: tool ? (received[index] ?? []) : [],
  }));
}

/** Runs the trials in one list, and in halves where that list is lost, down to the tools at fault. */
export async function observe(
  trials: Trial[],
  connect: () => Promise<Agent>,
  loopback: Loopback,
): Promise<Fate[]> {
  const listed = [BYSTANDER, ...trials];
  loopback.script.tools = listed.map(({ tool }, index) =>
    listedTool({ ...tool, description: labelOf(index) }),
  );
  const agent = await connect();
  const fates = await observeTogether(listed, agent, loopback).finally(() => agent.close());
  if (fates) return fates.slice(1);
  if (trials.length === 0) throw new Error("Not even a tool without parameters reached the mock model.");
  if (trials.length === 1) return [{ sent: "lost", received: [] }];
  const half = Math.ceil(trials.length / 2);
  return [
    ...(await observe(trials.slice(0, half), connect, loopback)),
    ...(await observe(trials.slice(half), connect, loopback)),
  ];
}
