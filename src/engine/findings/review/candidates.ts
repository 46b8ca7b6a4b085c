import type { Json } from "../../json/value.ts";
import { smallestValue, ValueBuilder } from "../../samples/build.ts";
import { boundaries, nearMisses } from "../../samples/edges.ts";
import { nameOf, type ValuePosition } from "../../samples/positions.ts";
import type { Variant } from "../../samples/variant.ts";

const OF_EACH_TYPE: Json[] = ["text", 7, 0.5, true, false, {}, [], null];
const CHARACTERS = [..."aZ0_-.:/ @+=,#?é"];
const MAX_LENGTH_STEP = 9;
/** In characters of JSON. */
const MAX_OVERSIZE = 2_000_000;

/**
 * Values that `variant` may take and `others`, at `receiver`, may not: ordinary ones first, then those at its own
 * limits and just outside theirs.
 */
export function* candidatesFor(
  position: ValuePosition,
  variant: Variant,
  receiver: ValuePosition,
  others: Variant[],
): Generator<Json> {
  const base = smallestValue(position.merged, nameOf(position), [variant]);
  if (base === undefined) return;
  yield base;
  if (variant.choices) return yield* variant.choices;
  if (variant.isUntyped) yield* OF_EACH_TYPE;
  if (typeof base === "boolean") yield !base;
  const alike = others.filter((other) => other.hasTypeOf(base));
  if (typeof base !== "object" && alike.some((other) => other.choices)) yield* [`${base}x`, 1001, -1001];
  // A list is built with the fewest items, and a limit on its length needs one to repeat.
  const filled = Array.isArray(base)
    ? new ValueBuilder({ full: true }).value(position.merged, "", 0, [variant])
    : base;
  for (const other of alike) {
    const theirs = smallestValue(receiver.merged, nameOf(receiver), [other]);
    for (const start of new Set([base, filled ?? base, theirs ?? base])) {
      for (const { value } of nearMisses(receiver, other, start)) yield value;
    }
  }
  for (const { value } of boundaries(position, variant, base)) yield value;
  if (typeof base === "string" && alike.some((other) => other.all("pattern").length > 0))
    yield* respellings(base);
  if (typeof base === "string" && alike.some((other) => other.all("format").length > 0)) yield "some text";
  for (const other of alike) yield* oversized(filled ?? base, variant, other);
}

/** Just past a limit that lies beyond the size of any sample. */
function* oversized(start: Json, variant: Variant, other: Variant): Generator<Json> {
  const keyword = typeof start === "string" ? "maxLength" : "maxItems";
  const size = other.limit(keyword) + 1;
  if (size > variant.limit(keyword) || size > MAX_OVERSIZE) return;
  if (typeof start === "string") yield start.padEnd(size, "x");
  else if (Array.isArray(start) && start.length > 0 && size * JSON.stringify(start).length <= MAX_OVERSIZE)
    yield Array.from({ length: size }, (_, index) => start[Math.min(index, start.length - 1)] as Json);
}

/** Texts near a valid one, to tell two patterns apart. */
function* respellings(text: string): Generator<string> {
  for (const character of CHARACTERS) {
    yield* [text + character, character + text, text.slice(0, -1) + character, character + text.slice(1)];
  }
  for (let step = 0; step <= MAX_LENGTH_STEP; step++) {
    yield* [text.slice(0, step), text + text.slice(-1).repeat(2 ** step)];
  }
}
