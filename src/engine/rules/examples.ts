/** The examples of rules, and short ways to write them. `run/rules.test.ts` runs them all. */
import type { Json, JsonObject } from "../json/value.ts";

/** An input for the engine. It has one of `tools`, `text`, `zod` and `serverCode`. */
export interface Example {
  tools?: JsonObject[];
  /** A catalog file, where its text matters. */
  text?: string;
  /** The configuration for `registerTool`, as source code. `z` is zod 4, and `z3` is zod 3. */
  zod?: string;
  /** A server as it is pasted into the page. */
  serverCode?: string;
  /** The first tool is listed this many times, under numbered names. */
  copies?: number;
  /** The tools of the earlier release, for a review. */
  before?: JsonObject[];
  converter?: string;
  /** A user's own converter, as source code. */
  converterCode?: string;
  /** The arguments of a call to the first tool. */
  call?: JsonObject;
  /** A result of the first tool. */
  result?: JsonObject;
  /** An error message, for `wiretype explain`. */
  error?: string;
}

/** An input that a rule reports (`flags`) and one that it does not (`passes`). Other members apply to both. */
export interface Examples extends Example {
  flags: Example;
  /** The fixed form, or a near miss. Only a harmless rule that applies to every tool or result has none. */
  passes?: Example;
}

/** The catalog file of an example. */
export function catalogText({ text, tools = [], copies }: Example): string {
  const listed = copies
    ? Array.from({ length: copies }, (_, i) => ({ ...tools[0], name: `tool_${i}` }))
    : tools;
  return text ?? JSON.stringify({ tools: listed });
}

export const STRING = { type: "string" };
export const NUMBER = { type: "number" };
export const NULL = { type: "null" };

export function object(properties: JsonObject = {}, more: JsonObject = {}): JsonObject {
  return { type: "object", properties, ...more };
}

/** An object that requires all its properties, and takes no others. */
export function closedObject(properties: JsonObject): JsonObject {
  return object(properties, { required: Object.keys(properties), additionalProperties: false });
}

export function numberEnum(size: number): JsonObject {
  return { ...NUMBER, enum: [...Array(size).keys()] };
}

/** A catalog of one tool, with these members in place of the usual ones. */
export function tool(members: JsonObject = {}): Example {
  return { tools: [{ name: "my_tool", description: "Does a job.", inputSchema: object(), ...members }] };
}

/** A log of a list and one call. The tool's `value` is a string. */
export function logOf(call: JsonObject, result?: JsonObject, member = "result"): string {
  const messages = [
    { id: 1, result: { tools: optionalArg(STRING).tools } },
    { id: 2, method: "tools/call", params: { name: "my_tool", arguments: call } },
    ...(result ? [{ id: 2, [member]: result }] : []),
  ];
  return messages.map((message) => JSON.stringify({ jsonrpc: "2.0", ...message })).join("\n");
}

export const input = (inputSchema: JsonObject): Example => tool({ inputSchema });
export const output = (outputSchema: JsonObject): Example => tool({ outputSchema });

/** A tool with one required argument, `value`. `root` adds keywords to the root of the schema. */
export function arg(value: Json, root: JsonObject = {}): Example {
  return input(object({ value }, { required: ["value"], ...root }));
}

/** A tool with one optional argument, `value`. */
export const optionalArg = (value: Json): Example => input(object({ value }));

/** Two tools that differ only in the schema of their argument. */
export function args(flags: Json, passes: Json, root?: JsonObject): Examples {
  return { flags: arg(flags, root), passes: arg(passes, root) };
}

/** Two tools that differ only in the schema of their one output property. */
export function outputs(flags: Json, passes: Json): Examples {
  return { flags: output(object({ value: flags })), passes: output(object({ value: passes })) };
}

/** Two tools that differ only in their name. */
export function names(flags: string, passes = "my_tool"): Examples {
  return { flags: tool({ name: flags }), passes: tool({ name: passes }) };
}

export function toolsNamed(...all: string[]): Example {
  return { tools: all.flatMap((name) => tool({ name }).tools ?? []) };
}

/** Examples for a review: the earlier release of a tool, and two later releases to compare with it. */
export function releases({ tools }: Example, flags: Example, passes: Example): Examples {
  return { before: tools, flags, passes };
}

/** Two zod schemas for the argument `value`, as source code. */
export function zodArgs(flags: string, passes: string): Examples {
  const config = (zod: string): Example => ({ zod: `{ inputSchema: { value: ${zod} } }` });
  return { flags: config(flags), passes: config(passes) };
}

/** A catalog of one tool more than `limit`, and one of exactly `limit`. */
export function toolLimit(limit: number): Examples {
  return { ...tool(), flags: { copies: limit + 1 }, passes: { copies: limit } };
}

/** One tool, which is flagged with this converter and passes with `faithful`. */
export function convertedBy(converter: Example["converter"], example: Example): Examples {
  return { ...example, flags: { converter }, passes: { converter: "faithful" } };
}
