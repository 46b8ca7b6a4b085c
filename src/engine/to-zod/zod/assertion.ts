import type * as z from "zod";
import type { Path } from "../../json/pointer.ts";
import { getOwn, isObject, type Json, setOwn } from "../../json/value.ts";
import type { Schema } from "../../schema/walk.ts";
import type { TypeHints } from "../options.ts";
import { type Blueprint, type ParseContext, type Payload, run } from "./internals.ts";

/** What a keyword needs in order to convert its subschemas. */
export interface Builder {
  readonly typeHints: TypeHints;
  readonly applyDefaults: boolean;
  readonly assertFormats: boolean;
  build(schema: Schema): z.ZodType;
  /** The schema as the value of a key that may be absent. */
  buildOptional(schema: Schema): z.ZodType;
  /** Runs `task` after the current schema is built. */
  later(task: () => void): void;
}

/**
 * A condition beside a schema's native zod type. Unlike a refinement, it sees the input before zod has
 * copied it, and does not stop `.omit()` from working.
 */
export type Assertion = (input: Json, payload: Payload, context: ParseContext) => void;

/** How to convert a subschema: a plain zod type, plus checks for the keywords that this type cannot express. */
export interface Plan {
  base: Blueprint;
  assertions?: Assertion[];
}

export function reject(payload: Payload, input: Json, message: string, path: Path = []): void {
  payload.issues.push({ code: "custom", message, input, path: [...path] });
}

export function accepts(schema: z.ZodType, value: Json, context: ParseContext): boolean {
  return run(schema, value, context).issues.length === 0;
}

/** An assertion that the same value also matches `schema`. zod's intersections would merge the keys of strict objects. */
export function alsoMatches(schema: z.ZodType, builder: Builder): Assertion {
  return (input, payload, context) => {
    const result = run(schema, input, context);
    for (const issue of result.issues) payload.issues.push(issue);
    if (builder.applyDefaults) payload.value = mergeDefaults(payload.value as Json, result.value as Json);
  };
}

export function addIssuesAt(key: string, result: Payload, payload: Payload): void {
  for (const issue of result.issues) payload.issues.push({ ...issue, path: [key, ...(issue.path ?? [])] });
}

/** Joins two parses of one input, which differ only in the defaults that they filled in. */
export function mergeDefaults(first: Json, second: Json | undefined): Json {
  if (first === second) return first;
  if (Array.isArray(first) && Array.isArray(second)) {
    return first.map((item, i) => mergeDefaults(item, second[i]));
  }
  if (!isObject(first) || !isObject(second)) return first;
  const merged = { ...second };
  for (const [key, value] of Object.entries(first))
    setOwn(merged, key, mergeDefaults(value, getOwn(second, key)));
  return merged;
}
