import * as z from "zod/mini";
import { isObject, type JsonObject } from "../engine/json/value.ts";
import { failure, type SandboxReply } from "./protocol.ts";

const MAX_CHARACTERS = 8_000_000;
const MAX_DEPTH = 200;
const MAX_MESSAGE = 2_000;

const jsonObject = z.custom<JsonObject>(isObject);
const position = z.nullable(z.int().check(z.positive()));
const issue = z.object({ path: z.array(z.union([z.string(), z.number()])), message: z.string() });

const replySchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("loaded"),
    tools: z.array(
      z.object({ name: z.string(), description: z.optional(z.string()), inputSchema: jsonObject }),
    ),
  }),
  z.object({ kind: z.literal("hosted"), inputSchema: jsonObject }),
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
    pointer: z.string().check(z.regex(/^(\/|$)/)),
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
