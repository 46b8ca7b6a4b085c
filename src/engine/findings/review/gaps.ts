/**
 * Finds gaps: values that one schema, the sender's, accepts and another, the receiver's, rejects. A call goes from the
 * old release to the new and a result the other way, so one search serves both. In reverse, it finds what is gained.
 */

import { valueIn } from "../../json/pointer.ts";
import { filterKeys, isObject, type Json, type JsonObject } from "../../json/value.ts";
import { accepts, mapKeys } from "../../samples/build.ts";
import { EXTRA_KEY } from "../../samples/edges.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { MAX_VALUE_SIZE } from "../../samples/scalars.ts";
import { everyVariantOf, type Variant } from "../../samples/variant.ts";
import { acceptsNothing } from "../../schema/merge/merger.ts";
import { LENIENT, validateNode } from "../../schema/validator.ts";
import { isBlank } from "../../schema/walk.ts";
import { simpleCandidates } from "./candidates.ts";
import { counterpartOf, isIdentical, type PositionPair, pairBelow } from "./pairing.ts";
import { violatedFormat, violatesFormatInAllBranches, violatesOwnFormat } from "./strings.ts";

export type Gap = PositionPair & {
  /** A whole call or result that shows the gap, where one could be built. */
  witness: JsonObject | undefined;
} & (
    | { kind: "value-rejected"; value: Json }
    /** The receiver accepts only the keys that it lists, and the sender accepts any. */
    | { kind: "other-keys-rejected" }
    /** The receiver requires a key that the sender may leave out. */
    | { kind: "key-required"; isListed: boolean }
    /** The sender lists a key that the receiver does not. */
    | { kind: "key-unknown" }
  );

export interface GapSearch {
  gaps: Gap[];
  /** The positions that both schemas have, each once. */
  pairs: PositionPair[];
}

const MAX_PAIRS = 50_000;
/** The keywords for the size of an array or an object. */
const SIZE_KEYWORDS = ["minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties"];

export function findGaps(roots: PositionPair): GapSearch {
  const pairs = [roots];
  const seen = new Set([`${roots.sender.merged.id} ${roots.receiver.merged.id}`]);
  const gaps = new Map<string, Gap>();
  const add = (gap: Gap | undefined): void => {
    const key = gap && JSON.stringify([gap.kind, gap.sender.merged.pointer, gap.sender.path.at(-1)]);
    if (key && !gaps.has(key)) gaps.set(key, gap);
  };
  for (const pair of pairs) {
    if (pairs.length > MAX_PAIRS) throw new Error("The schemas are too large to compare.");
    const [own, others] = [everyVariantOf(pair.sender.merged), everyVariantOf(pair.receiver.merged)];
    for (const variant of own.filter(({ dangling }) => !dangling)) {
      if (variant.isScalar && others.some((other) => isIdentical(variant, other))) continue;
      const counterpart = variant.isScalar ? undefined : counterpartOf(variant, own, others);
      const sameBranch = counterpart?.isSameBranch ? counterpart.variant : undefined;
      const rejection = rejectedValue(pair, variant, sameBranch);
      add(rejection);
      if (!counterpart || counterpart.variant.dangling || (rejection && !sameBranch)) continue;
      const below = (key: string | number): PositionPair =>
        pairBelow(pair, variant, counterpart.variant, key);
      for (const key of counterpart.variant.required) {
        if (!variant.required.includes(key)) add(requiredKey(pair, below(key), variant.keys.includes(key)));
      }
      for (const key of variant.type === "object" ? variant.keys : []) {
        if (!counterpart.variant.keys.includes(key)) add(unknownKey(below(key), others));
      }
      if (variant.keys.length > 0 || !pair.sender.parent) add(otherKeys(pair, below(EXTRA_KEY)));
      for (const child of sharedKeys(variant, counterpart.variant).map(below)) {
        const key = `${child.sender.merged.id} ${child.receiver.merged.id}`;
        if (seen.has(key) || child.receiver.merged.sources.length === 0) continue;
        seen.add(key);
        pairs.push(child);
      }
    }
  }
  return { gaps: [...gaps.values()], pairs };
}

function sharedKeys(variant: Variant, counterpart: Variant): (string | number)[] {
  if (variant.type === "object") {
    return [...variant.keys.filter((key) => counterpart.keys.includes(key)), ...mapKeys(variant)];
  }
  const tupleLength = Math.max(variant.tupleLength, counterpart.tupleLength);
  const length = Math.min(tupleLength + 1, variant.limit("maxItems"));
  return Array.from({ length }, (_, index) => index);
}

/** Finds a value that only the sender accepts. With `counterpart`, only its size is checked, not its members. */
function rejectedValue(pair: PositionPair, variant: Variant, counterpart?: Variant): Gap | undefined {
  const sizes = counterpart?.parts.map(({ schema }) =>
    filterKeys(schema, (key) => SIZE_KEYWORDS.includes(key)),
  );
  if (sizes?.every(isBlank)) return undefined;
  const isRejected = (value: Json): boolean =>
    sizes
      ? variant.hasTypeOf(value) && sizes.some((limits) => validateNode(limits, value).valid === false)
      : !pair.receiver.accepts(value) || violatedFormat(others, value) !== undefined;
  // Skip the values of other branches, or their problems would be reported for this one.
  const isOwn = (value: Json): boolean =>
    variant.mayAdmit(value) && (variant.isTypeGuessed || variant.hasTypeOf(value));
  const others = counterpart ? [counterpart] : everyVariantOf(pair.receiver.merged);
  for (const value of simpleCandidates(pair, variant, others)) {
    if (!isOwn(value) || !isRejected(value) || !pair.sender.accepts(value, LENIENT)) continue;
    if (violatesOwnFormat(pair.sender, pair.receiver, value)) continue;
    const witness = pair.sender.callWith(value);
    if (
      isRejectedByAllBranches(pair.receiver, witness) ||
      violatesFormatInAllBranches(pair.receiver, witness)
    )
      return valueGap(pair, value, witness);
  }
  return undefined;
}

export function valueGap(pair: PositionPair, value: Json, witness: JsonObject | undefined): Gap {
  return { ...pair, kind: "value-rejected", value, witness: isOversized(value) ? undefined : witness };
}

/** True for a string or array that is too large to show in an example call. */
export function isOversized(value: Json): value is string | Json[] {
  return (typeof value === "string" || Array.isArray(value)) && value.length > MAX_VALUE_SIZE;
}

function requiredKey(parent: PositionPair, pair: PositionPair, isListed: boolean): Gap | undefined {
  const witness = pair.sender.callWith(undefined);
  const left = valueIn(witness, parent.sender.path);
  // The sender may need the key for another reason, such as `minProperties`.
  if (left !== undefined && !parent.sender.accepts(left, LENIENT)) return undefined;
  if (!isRejectedByAllBranches(parent.receiver, witness)) return undefined;
  return { ...pair, kind: "key-required", isListed, witness };
}

function otherKeys(pair: PositionPair, { sender, receiver }: PositionPair): Gap | undefined {
  if (!acceptsNothing(receiver.merged) || acceptsNothing(sender.merged)) return undefined;
  const witness = sender.callWith(sender.smallest());
  return isRejectedByAllBranches(pair.receiver, witness)
    ? { ...pair, kind: "other-keys-rejected", witness }
    : undefined;
}

function unknownKey(pair: PositionPair, others: Variant[]): Gap | undefined {
  const { merged, path } = pair.sender;
  if (acceptsNothing(merged)) return undefined;
  const key = path.at(-1) as string;
  const value = pair.sender.smallest();
  const witness = value === undefined ? undefined : pair.sender.callWith(value);
  const parent = valueIn(witness, path.slice(0, -1));
  const acceptsKey = (other: Variant): boolean =>
    isObject(parent) &&
    other.keys.includes(key) &&
    other.required.every((name) => Object.hasOwn(parent, name)) &&
    Object.entries(parent).every(([name, member]) => accepts(other.child(name), member));
  return others.some(acceptsKey) ? undefined : { ...pair, kind: "key-unknown", witness };
}

/** False when another branch of a union, at this position or at an ancestor, accepts the value. */
function isRejectedByAllBranches(position: ValuePosition, whole: JsonObject | undefined): boolean {
  const value = valueIn(whole, position.path);
  if (value !== undefined && position.accepts(value)) return false;
  return !position.parent || isRejectedByAllBranches(position.parent.position, whole);
}
