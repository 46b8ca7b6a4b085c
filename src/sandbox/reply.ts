/** Validates what the sandbox sends. Pasted code shares the worker's globals, so it can send anything. */

import * as z from "zod/mini";
import { StoppedError } from "../engine/errors.ts";
import { isObject, type JsonObject, nestsDeeper, tryParseJson } from "../engine/json/value.ts";
import { withCommas } from "../engine/text.ts";
import type { ConverterReply } from "../runtime/remote-converter.ts";
import { type LoadReply, PASTED_FILE } from "./protocol.ts";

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
  invalidShape: z.optional(z.enum(["zod-4", "whole-schema"])),
  hasChecks: z.boolean(),
  isRefined: z.boolean(),
  choosesIssues: z.boolean(),
  isPiped: z.boolean(),
  isTransformed: z.boolean(),
  coerces: z.boolean(),
  sites,
});

const toolInside = z.object({
  name: z.string(),
  sdk: z.literal([1, 2]),
  // The page walks from a part to its parents, so they must not form a cycle.
  parts: z.array(part).check(z.refine((parts) => parts.every(({ parent = -1 }, index) => parent < index))),
  failure: z.optional(z.object({ schema: side, message: z.string() })),
  registration: sites,
});

const errorMessage = z.pipe(
  z.string(),
  z.transform((text) => text.slice(0, MAX_MESSAGE)),
);

const loadReply = z.discriminatedUnion("ok", [
  z.object({
    ok: z.literal(true),
    listed: z.optional(z.array(jsonObject)),
    inside: z.optional(z.array(toolInside)),
    gaps: z.array(z.object({ message: z.string(), line: position, tool: z.optional(z.string()) })),
  }),
  z.object({ ok: z.literal(false), message: errorMessage, line: position, column: position }),
]);

const converterReply = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("host"),
    schemas: z.optional(z.object({ inputSchema: jsonObject, outputSchema: z.optional(jsonObject) })),
    outputFailure: z.optional(z.object({ message: z.string(), pointer })),
    inside: z.optional(toolInside),
    checksResults: z.boolean(),
  }),
  z.object({
    kind: z.literal("answer"),
    answer: z.object({ sent: z.nullable(jsonObject), rejection: z.nullable(z.string()) }),
  }),
  z.object({
    kind: z.literal("call"),
    verdict: z.union([
      z.object({ accepted: z.literal(true), received: jsonObject }),
      z.object({ accepted: z.literal(false), text: z.string(), issues: z.array(issue) }),
    ]),
  }),
  z.object({ kind: z.literal("error"), message: errorMessage, pointer }),
]);

/** The sandbox may only answer. It may not send requests to the page. */
export function isResultMessage(message: unknown): boolean {
  return isObject(message) && message.kind === "result";
}

export const readLoadReply = (text: unknown): LoadReply => read(loadReply, text);
export const readConverterReply = (text: unknown): ConverterReply => read(converterReply, text);

function read<Reply>(schema: z.ZodMiniType<Reply>, text: unknown): Reply {
  if (typeof text === "string" && text.length > MAX_CHARACTERS)
    throw new StoppedError(`The code's result is longer than ${withCommas(MAX_CHARACTERS)} characters.`);
  const value = typeof text === "string" ? tryParseJson(text) : undefined;
  // The reply itself is one more level.
  if (nestsDeeper(value, MAX_DEPTH + 1))
    throw new StoppedError(`The code's result is nested more than ${MAX_DEPTH} levels deep.`);
  const { data } = schema.safeParse(value);
  if (!data) throw new StoppedError("The code gave a result that Wiretype cannot read.");
  return data;
}
