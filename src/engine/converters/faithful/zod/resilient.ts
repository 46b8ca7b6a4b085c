import * as z from "zod";
import { getOwn, isObject, type Json, type JsonObject } from "../../../json/value.ts";
import { after, type MaybePromise, type Payload, variant } from "./variant.ts";

/** A complaint about a whole object names no key, so combinations of keys are tried, up to this many. */
const MAX_COMBINATIONS = 256;

const parsingText = variant<object>("Resilient", (schema) => {
  const internals = schema._zod;
  // zod settles `run` last, in a deferred step of its own.
  internals.deferred ??= [];
  internals.deferred.push(() => {
    const { run } = internals;
    internals.run = (payload, context) => {
      const readings = readingsOf(payload.value);
      const step = (next: IteratorResult<unknown, Payload>): MaybePromise<Payload> => {
        if (!next.done) {
          return after(run({ value: next.value, issues: [] }, context), (result) =>
            step(readings.next(result)),
          );
        }
        payload.value = next.value.value;
        for (const issue of next.value.issues) payload.issues.push(issue);
        return payload;
      };
      return step(readings.next());
    };
  });
});

/**
 * A copy of `schema` that parses an argument which arrived as JSON text, only where it refuses the text and
 * accepts the value. The arguments are the keys of an object, or the value itself. What is published stays the same.
 */
export function resilient<T extends z.ZodType>(schema: T): T {
  const copy = parsingText(schema, {});
  const meta = z.globalRegistry.get(schema);
  if (meta) z.globalRegistry.add(copy, { ...meta, id: undefined });
  return copy;
}

/** Yields readings of the input, is told how each fared, and returns the result that counts. */
function* readingsOf(input: unknown): Generator<unknown, Payload, Payload> {
  const asSent = yield input;
  if (asSent.issues.length === 0) return asSent;
  if (!isObject(input)) {
    const value = parseText(input);
    const parsed = value === undefined ? asSent : yield value;
    return parsed.issues.length === 0 ? parsed : asSent;
  }

  let value = input;
  let result = asSent;
  let texts = Object.keys(input).filter((key) => parseText(input[key]) !== undefined);
  for (;;) {
    const refused = texts.filter((key) => result.issues.some((issue) => issue.path?.[0] === key));
    if (refused.length === 0) break;
    texts = texts.filter((key) => !refused.includes(key));
    value = withParsed(value, refused);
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
  try {
    return typeof value === "string" ? (JSON.parse(value) as Json) : undefined;
  } catch {
    return undefined;
  }
}

function withParsed(object: JsonObject, keys: string[]): JsonObject {
  return {
    ...object,
    ...Object.fromEntries(keys.map((key) => [key, parseText(getOwn(object, key))])),
  } as JsonObject;
}

/** Smallest first, so that no text is parsed that could have stayed. If there are too many, all keys come last. */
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
