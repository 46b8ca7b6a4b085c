import * as z from "zod/mini";
import { isObject, type JsonObject } from "../engine/json/value.ts";
import { failure, PASTED_FILE, type SandboxReply } from "./protocol.ts";

const MAX_CHARACTERS = 8_000_000;
const MAX_DEPTH = 200;
const MAX_MESSAGE = 2_000;

const jsonObject = z.custom<JsonObject>(isObject);
const position = z.nullable(z.int().check(z.positive()));
const pointer = z.string().check(z.regex(/^(\/|$)/));
const path = z.array(z.union([z.string(), z.number()]));
const issue = z.object({ path, message: z.string(), code: z.optional(z.string()) });
const side = z.enum(["input", "output"]);
const sites = z.array(z.object({ file: z.literal(PASTED_FILE), line: z.int(), column: z.int() }));

const part = z.object({
  schema: side,
  pointer,
  bodyPointer: z.string(),
  path,
  parent: z.optional(z.int()),
  key: z.optional(z.string()),
  type: z.string(),
  zod: z.literal([3, 4]),
  description: z.optional(z.string()),
  isOptional: z.boolean(),
  isNullable: z.boolean(),
  default: z.optional(z.enum(["filled", "ignored"])),
  stripsKeys: z.boolean(),
  misfit: z.optional(z.enum(["zod-4", "whole-schema"])),
  isRefined: z.boolean(),
  isPiped: z.boolean(),
  isTransformed: z.boolean(),
  coerces: z.boolean(),
  sites,
});

const toolInside = z.object({
  name: z.string(),
  sdk: z.literal([1, 2]),
  // The page walks from a part to its holders, which must therefore end.
  parts: z.array(part).check(z.refine((parts) => parts.every(({ parent = -1 }, index) => parent < index))),
  failure: z.optional(z.object({ schema: side, message: z.string() })),
  registration: sites,
});

const replySchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("loaded"),
    listed: z.optional(z.array(jsonObject)),
    inside: z.optional(z.array(toolInside)),
    gaps: z.array(z.object({ message: z.string(), line: position, tool: z.optional(z.string()) })),
  }),
  z.object({
    kind: z.literal("hosted"),
    inputSchema: jsonObject,
    outputSchema: z.optional(jsonObject),
    outputFailure: z.optional(z.object({ message: z.string(), pointer })),
    inside: z.optional(toolInside),
    checksResults: z.optional(z.boolean()),
  }),
  z.object({
    kind: z.literal("answered"),
    answer: z.object({ sent: z.nullable(jsonObject), refusal: z.nullable(z.string()) }),
  }),
  z.object({
    kind: z.literal("called"),
    verdict: z.union([
      z.object({ accepted: z.literal(true), received: jsonObject }),
      z.object({ accepted: z.literal(false), text: z.string(), issues: z.array(issue) }),
    ]),
  }),
  z.object({
    kind: z.literal("failed"),
    message: z.string(),
    line: position,
    column: position,
    pointer,
  }),
]);

/** Reads an answer of the sandbox. The pasted code shares its realm, and so can answer anything. */
export function readReply(text: unknown): SandboxReply {
  if (typeof text === "string" && text.length > MAX_CHARACTERS) {
    return failure(`The code's result is longer than ${MAX_CHARACTERS.toLocaleString("en")} characters.`);
  }
  const value = parse(text);
  if (isTooDeep(value, 0)) return failure(`The code's result is nested more than ${MAX_DEPTH} levels deep.`);
  const { data } = replySchema.safeParse(value);
  if (!data) return failure("The code gave a result that Wiretype cannot read.");
  return data.kind === "failed" ? { ...data, message: data.message.slice(0, MAX_MESSAGE) } : data;
}

function parse(text: unknown): unknown {
  try {
    return typeof text === "string" ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function isTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > MAX_DEPTH || Object.values(value).some((member) => isTooDeep(member, depth + 1));
}
