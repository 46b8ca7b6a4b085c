import { includesJson, type Json, jsonEqual } from "../json/value.ts";
import type { Alternative } from "../schema/merge/alternatives.ts";
import { propertyOf, requiredNames } from "../schema/merge/members.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { passesScalarKeywords } from "../schema/validator.ts";
import {
  acceptsAllOf,
  alternativesOf,
  type Exclusion,
  exclusionsOf,
  hasNoConstraints,
  isConditional,
  KINDS,
  type Kind,
  kindOf,
  mayBe,
  mayHaveType,
} from "./alternatives.ts";
import { ENDS, isIntegerOnly, numberLimit } from "./limits.ts";
import { discriminatorsOf } from "./pairing.ts";

/** How deep exclusions and discriminators are followed. Both can be recursive. */
const MAX_DEPTH = 2;

/** Whether an alternative accepts a value. Undefined if only a full validation can decide. */
function acceptsValue(alternative: Alternative, value: Json, depth = 0): boolean | undefined {
  let verdict = passesKeywords(alternative.merged, value);
  if (verdict === false) return false;
  for (const { merged } of exclusionsOf(alternative)) {
    const others = depth < MAX_DEPTH ? alternativesOf(merged) : undefined;
    const matches = others && anyAccepts(others, value, depth + 1);
    if (matches) return false;
    if (matches === undefined) verdict = undefined;
  }
  return verdict;
}

export function anyAccepts(alternatives: Alternative[], value: Json, depth = 0): boolean | undefined {
  const verdicts = alternatives.map((alternative) => acceptsValue(alternative, value, depth));
  return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
}

function passesKeywords(merged: MergedSchema, value: Json): boolean | undefined {
  const kind = kindOf(value);
  if (merged.values && !includesJson(merged.values, value)) return false;
  if (!mayHaveType(merged, kind)) return false;
  if (typeof value === "number" && !Number.isInteger(value) && isIntegerOnly(merged)) return false;
  if (!merged.parts.every(({ schema }) => passesScalarKeywords(schema, value))) return false;
  const unread = (kind === "object" || kind === "array") && !hasNoConstraints(merged, kind);
  return unread || isConditional(merged) ? undefined : true;
}

/** Lists the values of one JSON type that an alternative accepts. Undefined if they cannot be listed. */
export function listValues(alternative: Alternative, kind: Kind, expandRanges: boolean): Json[] | undefined {
  const { merged } = alternative;
  const candidates =
    merged.values?.filter((value) => kindOf(value) === kind) ??
    FINITE_KINDS[kind] ??
    (kind === "number" && expandRanges ? shortRange(merged) : undefined);
  const verdicts = candidates?.map((value) => acceptsValue(alternative, value));
  return verdicts?.includes(undefined) ? undefined : candidates?.filter((_, i) => verdicts?.[i]);
}

const FINITE_KINDS: Partial<Record<Kind, Json[]>> = { null: [null], boolean: [true, false] };
const MAX_RANGE = 100;

function shortRange(merged: MergedSchema): number[] | undefined {
  const [min, max] = ENDS.map((end) => numberLimit(merged, end, true)?.value);
  if (!isIntegerOnly(merged) || min === undefined || max === undefined || max - min > MAX_RANGE)
    return undefined;
  return Array.from({ length: max - min + 1 }, (_, i) => min + i);
}

/** The exclusions that may reject some value of this kind, or "all" when one rejects every value. */
export function exclusionsFor(alternative: Alternative, kind: Kind): Exclusion[] | "all" {
  const exclusions: Exclusion[] = [];
  for (const exclusion of exclusionsOf(alternative)) {
    const others = alternativesOf(exclusion.merged);
    if (others?.some((other) => acceptsAllOf(other.merged, kind) && exclusionsOf(other).length === 0))
      return "all";
    if (!others?.every((other) => areDisjoint(alternative.merged, other.merged, kind)))
      exclusions.push(exclusion);
  }
  return exclusions;
}

/** True only if it is certain that no value of this kind matches both. Unions are ignored. */
function areDisjoint(a: MergedSchema, b: MergedSchema, kind: Kind, depth = 0): boolean {
  if (!mayBe(a, kind) || !mayBe(b, kind)) return true;
  const rejectsAll = (merged: MergedSchema, values: Json[] | undefined): boolean =>
    values?.every((value) => kindOf(value) !== kind || passesKeywords(merged, value) === false) ?? false;
  if (rejectsAll(b, a.values) || rejectsAll(a, b.values)) return true;
  if (kind !== "object" || depth >= MAX_DEPTH) return false;
  return [...requiredNames(a), ...requiredNames(b)].some((name) => {
    const [tag, otherTag] = [discriminatorsOf(a).get(name), discriminatorsOf(b).get(name)];
    if (tag !== undefined && otherTag !== undefined) return !jsonEqual(tag, otherTag);
    const [left, right] = [propertyOf(a, name), propertyOf(b, name)];
    return KINDS.every((inner) => areDisjoint(left, right, inner, depth + 1));
  });
}
