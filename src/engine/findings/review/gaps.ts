/**
 * Where values written for one schema, the sender's, do not fit another, the receiver's. A call goes from the old
 * release to the new and a result the other way, so the same walk serves both, and backwards it finds what is gained.
 */
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { mapKeys, smallestValue } from "../../samples/build.ts";
import { EXTRA_KEY } from "../../samples/edges.ts";
import { accepts } from "../../samples/fit.ts";
import {
  callWith,
  nameOf,
  positionBelow,
  rootPosition,
  type ValuePosition,
  valueIn,
} from "../../samples/positions.ts";
import { MAX_VALUE_SIZE } from "../../samples/scalars.ts";
import { everyVariantOf, type Variant } from "../../samples/variant.ts";
import { acceptsNothing, type MergedSchema } from "../../schema/merge/merger.ts";
import { validateNode } from "../../schema/validator.ts";
import { LENIENT } from "../tool-under-test.ts";
import { simpleCandidates } from "./candidates.ts";
import { isOffFormat, missedFormat, missesFormatThroughout } from "./formats.ts";
import { isWrittenAlike, partnerOf } from "./pairing.ts";
import type { StringComparer } from "./strings.ts";
import type { PositionPair } from "./types.ts";

export type Gap = PositionPair & {
  /** A whole value of the sender's that shows it, where one could be built. */
  witness: JsonObject | undefined;
} & (
    | { kind: "value-rejected"; value: Json }
    /** The receiver takes only the keys that it lists, and the sender any. */
    | { kind: "other-keys-rejected" }
    /** The receiver requires a key that the sender may leave out. */
    | { kind: "key-required"; isListed: boolean }
    /** The sender lists a key that the receiver does not. */
    | { kind: "key-unknown"; isRequired: boolean }
  );

export interface GapSearch {
  gaps: Gap[];
  /** The positions that both schemas have, each once. */
  pairs: PositionPair[];
}

const MAX_PAIRS = 50_000;
/** What a list or an object can be rejected for, apart from its members. */
const SIZE_KEYWORDS = ["minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties"];

export function findGaps(sender: MergedSchema, receiver: MergedSchema, strings: StringComparer): GapSearch {
  const pairs: PositionPair[] = [{ sender: rootPosition(sender), receiver: rootPosition(receiver) }];
  const seen = new Set([`${sender.id} ${receiver.id}`]);
  const gaps = new Map<string, Gap>();
  const add = (gap: Gap | undefined): void => {
    const key = gap && JSON.stringify([gap.kind, gap.sender.merged.pointer, gap.sender.path.at(-1)]);
    if (key && !gaps.has(key)) gaps.set(key, gap);
  };
  for (const pair of pairs) {
    if (pairs.length > MAX_PAIRS) throw new Error("The schemas are too large to compare.");
    const [own, others] = [everyVariantOf(pair.sender.merged), everyVariantOf(pair.receiver.merged)];
    for (const variant of own.filter(({ dangling }) => !dangling)) {
      if (variant.isScalar && others.some((other) => isWrittenAlike(variant, other))) continue;
      const partner = variant.isScalar ? undefined : partnerOf(variant, own, others);
      const refusal = rejectedValue(
        pair,
        variant,
        others,
        strings,
        partner?.isAlike ? partner.variant : undefined,
      );
      add(refusal);
      if (!partner || partner.variant.dangling || (refusal && !partner.isAlike)) continue;
      const below = (key: string | number): PositionPair => ({
        sender: positionBelow(pair.sender, variant, key),
        receiver: positionBelow(pair.receiver, partner.variant, key),
      });
      for (const key of partner.variant.required) {
        if (!variant.required.includes(key)) add(requiredKey(below(key), variant.keys.includes(key)));
      }
      for (const key of variant.type === "object" ? variant.keys : []) {
        if (!partner.variant.keys.includes(key)) add(unknownKey(below(key), variant, others));
      }
      if (variant.keys.length > 0 || !pair.sender.parent) add(otherKeys(pair, below(EXTRA_KEY)));
      for (const child of sharedKeys(variant, partner.variant).map(below)) {
        const key = `${child.sender.merged.id} ${child.receiver.merged.id}`;
        if (seen.has(key) || child.receiver.merged.sources.length === 0) continue;
        seen.add(key);
        pairs.push(child);
      }
    }
  }
  return { gaps: [...gaps.values()], pairs };
}

function sharedKeys(variant: Variant, partner: Variant): (string | number)[] {
  if (variant.type === "object") {
    return [...variant.keys.filter((key) => partner.keys.includes(key)), ...mapKeys(variant)];
  }
  const length = Math.min(Math.max(variant.tupleLength, partner.tupleLength) + 1, variant.limit("maxItems"));
  return Array.from({ length }, (_, index) => index);
}

/** With a `partner`, the members of a list or an object are judged at their own positions. */
function rejectedValue(
  pair: PositionPair,
  variant: Variant,
  others: Variant[],
  strings: StringComparer,
  partner?: Variant,
): Gap | undefined {
  const sizes = partner?.parts.map(({ schema }) =>
    Object.fromEntries(Object.entries(schema).filter(([keyword]) => SIZE_KEYWORDS.includes(keyword))),
  );
  if (sizes?.every((limits) => Object.keys(limits).length === 0)) return undefined;
  const isRejected = (value: Json): boolean =>
    sizes
      ? variant.hasTypeOf(value) && sizes.some((limits) => validateNode(limits, value).valid === false)
      : !takes(pair.receiver.merged, value);
  // Another branch's value would be told as this one's, and its members' faults with it.
  const isOwn = (value: Json): boolean =>
    variant.mayAdmit(value) && (variant.isTypeGuessed || variant.hasTypeOf(value));
  for (const value of simpleCandidates(pair, variant, partner ? [partner] : others, strings)) {
    if (!isOwn(value) || !isRejected(value) || !isMeant(pair.sender.merged, value)) continue;
    if (isOffFormat(pair.sender, pair.receiver, value)) continue;
    const witness = callWith(pair.sender, value);
    if (missesFormatThroughout(pair.receiver, witness) || isRejectedThroughout(pair.receiver, witness))
      return valueGap(pair, value, witness);
  }
  return undefined;
}

export function valueGap(pair: PositionPair, value: Json, witness: JsonObject | undefined): Gap {
  return { ...pair, kind: "value-rejected", value, witness: isOversized(value) ? undefined : witness };
}

/** Too large to show in a call. */
export function isOversized(value: Json): value is string | Json[] {
  return (typeof value === "string" || Array.isArray(value)) && value.length > MAX_VALUE_SIZE;
}

function takes(merged: MergedSchema, value: Json): boolean {
  return accepts(merged, value) && missedFormat(everyVariantOf(merged), value) === undefined;
}

function requiredKey(pair: PositionPair, isListed: boolean): Gap | undefined {
  const witness = callWith(pair.sender, undefined);
  const holder = pair.sender.parent?.position as ValuePosition;
  const left = valueIn(witness, holder.path);
  // The sender may need the key for another reason, such as `minProperties`.
  if (left !== undefined && !isMeant(holder.merged, left)) return undefined;
  if (!isRejectedThroughout(pair.receiver.parent?.position, witness)) return undefined;
  return { ...pair, kind: "key-required", isListed, witness };
}

function otherKeys(pair: PositionPair, { sender, receiver }: PositionPair): Gap | undefined {
  if (!acceptsNothing(receiver.merged) || acceptsNothing(sender.merged)) return undefined;
  const witness = callWith(sender, smallestValue(sender.merged, EXTRA_KEY));
  return isRejectedThroughout(pair.receiver, witness)
    ? { ...pair, kind: "other-keys-rejected", witness }
    : undefined;
}

function unknownKey(pair: PositionPair, variant: Variant, others: Variant[]): Gap | undefined {
  const { merged, path } = pair.sender;
  if (acceptsNothing(merged)) return undefined;
  const key = path.at(-1) as string;
  const value = smallestValue(merged, nameOf(pair.sender));
  const witness = value === undefined ? undefined : callWith(pair.sender, value);
  const holder = valueIn(witness, path.slice(0, -1));
  const takesIt = (other: Variant): boolean =>
    isObject(holder) &&
    other.keys.includes(key) &&
    other.required.every((name) => Object.hasOwn(holder, name)) &&
    Object.entries(holder).every(([name, member]) => accepts(other.child(name), member));
  if (others.some(takesIt)) return undefined;
  return { ...pair, kind: "key-unknown", isRequired: variant.required.includes(key), witness };
}

/** Valid, or kept from being so only by a fault of the schema. */
export function isMeant({ sources }: MergedSchema, value: Json): boolean {
  return sources.every(({ schema }) => validateNode(schema, value, LENIENT).valid !== false);
}

/** False when another branch of a union, at this position or around it, takes the value after all. */
function isRejectedThroughout(position: ValuePosition | undefined, whole: JsonObject | undefined): boolean {
  if (!position) return true;
  const value = valueIn(whole, position.path);
  if (value !== undefined && accepts(position.merged, value)) return false;
  return isRejectedThroughout(position.parent?.position, whole);
}
