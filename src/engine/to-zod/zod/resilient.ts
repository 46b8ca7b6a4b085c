import * as z from "zod";
import { getOwn, isObject, type Json, type JsonObject, tryParseJson } from "../../json/value.ts";
import {
  after,
  type MaybePromise,
  onceConstructed,
  type Payload,
  replaceRun,
  subclass,
} from "./internals.ts";

/** An issue about a whole object names no key, so up to this many combinations of keys are tried. */
const MAX_COMBINATIONS = 256;

/** A generator that yields variants of the input, receives the parse result of each, and returns the final result. */
type Attempts = (input: unknown) => Generator<unknown, Payload, Payload>;

const resilientSchema = subclass<{ read: Attempts }>("Resilient", (schema, { read }) => {
  onceConstructed(schema, () => {
    replaceRun(schema, (run) => (payload, context) => {
      const attempts = read(payload.value);
      const step = (next: IteratorResult<unknown, Payload>): MaybePromise<Payload> => {
        if (!next.done) {
          return after(run({ value: next.value, issues: [] }, context), (result) =>
            step(attempts.next(result)),
          );
        }
        payload.value = next.value.value;
        for (const issue of next.value.issues) payload.issues.push(issue);
        return payload;
      };
      return step(attempts.next());
    });
  });
});

/**
 * A copy of `schema` that parses an argument which arrived as JSON text, only where it rejects the text and
 * accepts the value. The arguments are the keys of an object, or the value itself. What is published stays the same.
 */
export function resilient<T extends z.ZodType>(schema: T): T {
  return copyWith(schema, readArguments);
}

/** `resilient` for one argument. JSON text nested inside the argument is not parsed: the model meant it as text. */
export function resilientField(schema: z.ZodType): z.ZodType {
  return copyWith(schema, readValue);
}

function copyWith<T extends z.ZodType>(schema: T, read: Attempts): T {
  const copy = resilientSchema(schema, { read });
  const { id: _id, ...withoutId } = z.globalRegistry.get(schema) ?? {};
  z.globalRegistry.add(copy, withoutId);
  return copy;
}

function* readValue(input: unknown): ReturnType<Attempts> {
  const asSent = yield input;
  const value = asSent.issues.length === 0 ? undefined : parseText(input);
  const parsed = value === undefined ? asSent : yield value;
  return parsed.issues.length === 0 ? parsed : asSent;
}

function* readArguments(input: unknown): ReturnType<Attempts> {
  if (!isObject(input)) return yield* readValue(input);
  let result = yield input;
  if (result.issues.length === 0) return result;

  let value = input;
  let texts = Object.keys(input).filter((key) => parseText(input[key]) !== undefined);
  for (;;) {
    const rejected = texts.filter((key) => result.issues.some((issue) => issue.path?.[0] === key));
    if (rejected.length === 0) break;
    texts = texts.filter((key) => !rejected.includes(key));
    value = withParsed(value, rejected);
    result = yield value;
  }
  if (result.issues.every((issue) => issue.path?.length)) return result;
  for (const keys of combinations(texts)) {
    const attempt = yield withParsed(value, keys);
    if (attempt.issues.length === 0) return attempt;
  }
  return result;
}

function parseText(value: unknown): Json | undefined {
  return typeof value === "string" ? tryParseJson(value) : undefined;
}

function withParsed(object: JsonObject, keys: string[]): JsonObject {
  return {
    ...object,
    ...Object.fromEntries(keys.map((key) => [key, parseText(getOwn(object, key))])),
  } as JsonObject;
}

/** The sets of keys to try parsing as JSON text, smallest first. If there are too many, the last set is all keys. */
function combinations(keys: string[]): string[][] {
  const found: number[][] = [[]];
  for (const indexes of found) {
    for (let i = (indexes.at(-1) ?? -1) + 1; i < keys.length && found.length < MAX_COMBINATIONS; i++) {
      found.push([...indexes, i]);
    }
  }
  const sets = found.slice(1).map((indexes) => indexes.map((i) => keys[i] as string));
  return found.length === MAX_COMBINATIONS ? [...sets, keys] : sets;
}
