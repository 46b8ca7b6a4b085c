/** Values to try at one position, in search of one that the sender accepts and the receiver rejects. */

import { isObject, type Json, type JsonObject, omit } from "../../json/value.ts";
import { mapKeys, ValueBuilder } from "../../samples/build.ts";
import { boundaries, branchValues, conditionalMisses, EXTRA_KEY, nearMisses } from "../../samples/edges.ts";
import { ValuePosition } from "../../samples/positions.ts";
import { MAX_VALUE_SIZE } from "../../samples/scalars.ts";
import type { Variant } from "../../samples/variant.ts";
import { keyNamesOf } from "../../schema/merge/members.ts";
import type { MergedSchema } from "../../schema/merge/merger.ts";
import { below } from "../../schema/normal-form.ts";
import { type PositionPair, pairBelow } from "./pairing.ts";
import { counterexamples } from "./strings.ts";

const OF_EACH_TYPE: Json[] = ["text", 7, 0.5, true, false, {}, [], null];
const NUMBER_LIMITS = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
const CHARACTERS = [..."aZ0_-.:/ @+=,#?é"];
/** The largest value that `oversized` builds, in characters of JSON. */
const MAX_OVERSIZE = 2_000_000;
/** How many keys of an object, or values of one member, are combined. */
const MAX_COMBINED = 30;

/** Values of `variant` that `others` may reject: ordinary ones first, then those near either schema's limits. */
export function* simpleCandidates(
  { sender, receiver, strings }: PositionPair,
  variant: Variant,
  others = receiver.variants,
): Generator<Json> {
  const base = sender.smallest([variant]);
  if (base === undefined) return;
  yield base;
  if (variant.choices) return yield* variant.choices;
  if (variant.isTypeGuessed) yield* OF_EACH_TYPE;
  if (typeof base === "boolean") yield !base;
  const sameType = others.filter((other) => other.hasTypeOf(base));
  if (typeof base !== "object" && sameType.some((other) => other.choices)) yield* [`${base}x`, 1001, -1001];
  // An array is built with the fewest items, and a limit on its length needs an item to repeat.
  const filled = Array.isArray(base) ? (sender.build({ full: true }, [variant]) ?? base) : base;
  for (const other of sameType) {
    const theirs = receiver.smallest([other]);
    for (const start of new Set([base, filled, theirs ?? base])) {
      for (const { value } of nearMisses(receiver, other, start)) yield value;
    }
  }
  for (const { value } of boundaries(sender, variant, base)) yield value;
  for (const other of sameType) {
    if (typeof base === "number") yield* numbersNear(base, variant, other);
    if (typeof base === "string") {
      // The automata know no formats, so a string with a format comes from editing a valid one.
      if (variant.has("format")) yield* editsOf(base);
      yield* counterexamples(variant.merged, other.merged, strings).filter(
        (text) => typeof text === "string",
      );
      if (other.has("format")) yield "some text";
    }
    yield* oversized(filled, variant, other);
  }
}

/** The simple candidates, then values for the keywords that combine members or schemas, such as `not` and `contains`. */
export function* allCandidates(pair: PositionPair, variant: Variant): Generator<Json> {
  yield* simpleCandidates(pair, variant);
  const { sender, receiver } = pair;
  const base = sender.smallest([variant]);
  if (base === undefined || variant.choices) return;
  const others = receiver.variants;
  const memberValues = (key: string | number, other: Variant): Json[] =>
    ownValues(pairBelow(pair, variant, other, key)).slice(0, MAX_COMBINED);

  for (const value of [...excludedValues(receiver), ...conditionalMisses(receiver)]) {
    yield value;
    if (isObject(base) && isObject(value)) yield { ...base, ...value };
  }
  for (const other of others.filter((each) => each.mayAdmit(base))) {
    if (Array.isArray(base)) yield* arraysOf(base, memberValues(variant.tupleLength, other), other);
    if (Array.isArray(base)) yield distinctItems(variant, other.limit("maxItems") + 1);
    if (!isObject(base)) continue;
    const keys = new Set([...variant.keys, ...keysToTry(pair, variant, other)]);
    for (const key of keys) for (const value of memberValues(key, other)) yield { ...base, [key]: value };
    yield withKeyCount(sender, variant, base, other.limit("maxProperties") + 1);
  }
  const full = sender.build({ full: true }, [variant]);
  if (full !== undefined) yield full;
  if (isObject(full)) for (const key of Object.keys(full).slice(0, MAX_COMBINED)) yield omit(full, key);
}

/** The simple candidates of every variant that the sender accepts. */
function ownValues(pair: PositionPair): Json[] {
  const values = pair.sender.variants.flatMap((each) => [...simpleCandidates(pair, each)]);
  return values.filter((value) => pair.sender.accepts(value));
}

/** Numbers near each limit of `other` and near `base`, in steps of the `multipleOf` of `variant`. */
function numbersNear(base: number, variant: Variant, other: Variant): number[] {
  const step = variant.has("multipleOf") ? variant.limit("multipleOf") : 1;
  const offsets = step === 1 ? [1, -1, 0, 2, -2, 0.5, -0.5, 0.001, -0.001] : [1, -1, 0, 2, -2];
  return [...NUMBER_LIMITS.map((keyword) => other.limit(keyword)), base]
    .filter((limit) => Math.abs(limit) < Number.MAX_SAFE_INTEGER)
    .flatMap((limit) =>
      offsets.map((offset) => Number(((Math.round(limit / step) + offset) * step).toPrecision(15))),
    );
}

/** A string or array just past the size limit of `other`, even if that exceeds the size of normal samples. */
function* oversized(start: Json, variant: Variant, other: Variant): Generator<Json> {
  const keyword = typeof start === "string" ? "maxLength" : "maxItems";
  const size = other.limit(keyword) + 1;
  if (size > variant.limit(keyword) || size > MAX_OVERSIZE) return;
  if (typeof start === "string") yield start.padEnd(size, "x");
  else if (Array.isArray(start) && start.length > 0 && size * JSON.stringify(start).length <= MAX_OVERSIZE)
    yield Array.from({ length: size }, (_, index) => start[Math.min(index, start.length - 1)] as Json);
}

function editsOf(text: string): string[] {
  const [start, end] = [text.slice(0, -1), text.slice(1)];
  return CHARACTERS.flatMap((added) => [text + added, added + text, start + added, added + end]);
}

/** Values that match a `not`, or a branch of a `oneOf`, which then may match a second branch. */
function excludedValues(position: ValuePosition): Json[] {
  const { merger, parts, unions } = position.merged;
  const sources = [
    ...parts.flatMap((part) => below(part, "not")),
    ...unions.flatMap(({ keyword, branches }) => (keyword === "oneOf" ? branches : [])),
  ];
  return sources.slice(0, MAX_COMBINED).flatMap((source) => valuesOf(merger.merge([source])));
}

function valuesOf(merged: MergedSchema): Json[] {
  return branchValues(new ValuePosition(merged)).flatMap(({ variant, value }) => variant.choices ?? [value]);
}

/** Arrays that repeat one item, for `contains` and its counts. */
function arraysOf(base: Json[], items: Json[], other: Variant): Json[] {
  const sizes = [base.length, 1, other.limit("maxContains") + 1].filter((size) => size <= MAX_VALUE_SIZE);
  const contained = valuesOf(other.itemToBuild(0));
  return [...items, ...contained].flatMap((item) =>
    sizes.flatMap((size) => [Array(size).fill(item), [...base, ...Array(size).fill(item)]]),
  );
}

/** An array of `count` different items, to test `maxItems` where `uniqueItems` is set. */
function distinctItems(variant: Variant, count: number): Json[] {
  const item = (index: number): Json => new ValueBuilder().value(variant.child(index), "", index) ?? null;
  return Array.from({ length: count <= MAX_VALUE_SIZE ? count : 0 }, (_, index) => item(index));
}

/** Keys that the sender does not list: for `propertyNames`, `patternProperties` and dependencies. */
function keysToTry({ strings }: PositionPair, variant: Variant, other: Variant): string[] {
  const keyNamesIn = ({ merged }: Variant): ValuePosition => new ValuePosition(keyNamesOf(merged));
  const pair = { sender: keyNamesIn(variant), receiver: keyNamesIn(other), strings };
  const names = ownValues(pair)
    .filter((name) => !pair.receiver.accepts(name))
    .slice(0, MAX_COMBINED);
  const dependencies = ["dependentRequired", "dependentSchemas"]
    .flatMap((keyword) => other.all(keyword))
    .flatMap((table) => Object.keys(table ?? {}));
  // Nobody sends a key that only the receiver lists.
  const keys = [...names.map(String), ...mapKeys(variant), ...mapKeys(other), ...dependencies, EXTRA_KEY];
  return keys.filter((key) => !other.keys.includes(key));
}

/** `base`, with listed and then made-up keys added until it has `count`. */
function withKeyCount(at: ValuePosition, variant: Variant, base: JsonObject, count: number): JsonObject {
  const entries = new Map(Object.entries(base));
  for (const key of count <= MAX_VALUE_SIZE ? [...variant.keys, ...mapKeys(variant, count)] : []) {
    const value = entries.size < count && !entries.has(key) ? at.below(variant, key).smallest() : undefined;
    if (value !== undefined) entries.set(key, value);
  }
  return Object.fromEntries(entries);
}
