/** Pairs the positions and variants of one schema with their counterparts in another. */

import type { Path } from "../../json/pointer.ts";
import { includesJson, type Json, jsonEqual } from "../../json/value.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { type Variant, variantsOf } from "../../samples/variant.ts";
import type { MergedSchema } from "../../schema/merge/merger.ts";
import { allowsType } from "../../schema/types.ts";
import type { StringSearch } from "./strings.ts";

/** The same argument in two schemas: the one a value was written for (`sender`), and the one that checks it. */
export interface PositionPair {
  sender: ValuePosition;
  receiver: ValuePosition;
  /** Finds strings for the patterns of these two schemas. */
  strings: StringSearch;
}

export function pairBelow(pair: PositionPair, own: Variant, other: Variant, key: Path[number]): PositionPair {
  return { ...pair, sender: pair.sender.below(own, key), receiver: pair.receiver.below(other, key) };
}

interface Counterpart {
  variant: Variant;
  /** False when a discriminator or the keys show that it is only the most similar branch. */
  isSameBranch: boolean;
}

export function isIdentical(a: Variant, b: Variant): boolean {
  const schemasOf = ({ parts }: Variant): Json => parts.map(({ schema }) => schema);
  return a.type === b.type && jsonEqual(schemasOf(a), schemasOf(b));
}

/** The variant in `others` that corresponds to `variant`, by similarity, since branches may be reordered. */
export function counterpartOf(variant: Variant, own: Variant[], others: Variant[]): Counterpart | undefined {
  const ofType = (each: Variant): boolean => allowsType([each.type], variant.type);
  const candidates = others.filter(ofType);
  const [first] = candidates;
  if (!first) return undefined;
  if (candidates.length === 1 && own.filter(ofType).length === 1)
    return { variant: first, isSameBranch: true };
  const scores = candidates.map((other) => similarity(variant, other));
  const best = Math.max(...scores);
  return { variant: candidates[scores.indexOf(best)] as Variant, isSameBranch: best > 0 };
}

/** A similarity score for two variants. Above zero means that they may be the same branch. */
function similarity(a: Variant, b: Variant): number {
  const isEqual = (): boolean => jsonEqual(a.parts.at(-1)?.schema, b.parts.at(-1)?.schema);
  if (a.type === "array") return Number(shareType(a.child(0), b.child(0))) + Number(isEqual());
  const shared = a.keys.filter((key) => b.keys.includes(key));
  const tags = shared.filter((key) => a.child(key).values && b.child(key).values);
  const equalTags = tags.filter((key) => shareValue(a.child(key), b.child(key)));
  if (tags.some((key) => a.required.includes(key) && !equalTags.includes(key))) return -1;
  const typed = shared.filter((key) => shareType(a.child(key), b.child(key)));
  const keys = a.keys.length + b.keys.length - shared.length;
  // A branch that lists no key shares none with its edited form. The one with the fewest keys is the nearest.
  const overlap = a.keys.length === 0 ? 1 / (1 + keys) : (shared.length + typed.length) / keys;
  return overlap + 2 * equalTags.length + (overlap > 0 ? Number(isEqual()) : 0);
}

function shareValue(a: MergedSchema, b: MergedSchema): boolean {
  return Boolean(a.values?.some((value) => includesJson(b.values ?? [], value)));
}

function shareType(a: MergedSchema, b: MergedSchema): boolean {
  return variantsOf(a).some(({ type }) => variantsOf(b).some((other) => other.type === type));
}
