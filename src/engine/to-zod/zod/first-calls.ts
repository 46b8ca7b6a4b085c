import type * as z from "zod";
import { type Json, type JsonObject, setOwn } from "../../json/value.ts";
import { validateNode } from "../../schema/validator.ts";
import { replaceRun } from "./internals.ts";

/** zod parses faster than the reference validator. After about this many calls, building the fields pays off. */
const CALLS_BEFORE_BUILDING = 20;
/** A deeper value may be circular. */
const MAX_DEPTH = 100;

/** Lets the reference validator accept an object's first valid calls. Any other call builds the fields, for zod's issues. */
export function validateFirstCalls(schema: z.ZodObject, node: JsonObject, isBuilt: () => boolean): void {
  let calls = 0;
  replaceRun(schema, (run) => (payload, context) => {
    if (isBuilt() || ++calls > CALLS_BEFORE_BUILDING) {
      replaceRun(schema, () => run);
      return run(payload, context);
    }
    const value = copyIfJson(payload.value, 0);
    if (value === undefined || validateNode(node, value, { danglingRefs: "any" }).valid !== true)
      return run(payload, context);
    payload.value = value;
    return payload;
  });
}

/** Undefined if the value holds anything but JSON, such as `undefined` or a Date. zod must validate those. */
function copyIfJson(value: unknown, depth: number): Json | undefined {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : undefined;
  if (typeof value !== "object" || depth > MAX_DEPTH) return undefined;
  if (Array.isArray(value)) {
    const items = value.map((item) => copyIfJson(item, depth + 1));
    return items.includes(undefined) ? undefined : (items as Json[]);
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return undefined;
  const copy: JsonObject = {};
  for (const key of Object.keys(value)) {
    const member = copyIfJson((value as JsonObject)[key], depth + 1);
    if (member === undefined) return undefined;
    setOwn(copy, key, member);
  }
  return copy;
}
