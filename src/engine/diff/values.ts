import { type Json, jsonEqual } from "../json/value.ts";
import { isMultiple } from "../schema/multiple.ts";
import { compilePattern } from "../schema/pattern.ts";
import {
  type Alternative,
  alternativesOf,
  type Exclusion,
  exclusionsOf,
  hasNoConstraints,
  isConditional,
  isOpenTo,
  KINDS,
  type Kind,
  kindOf,
  mayBe,
} from "./alternatives.ts";
import { divisorsOf, isWithinLimit, numberLimit, sizeLimit, stringPatterns, wholeOnly } from "./limits.ts";
import { tagsOf } from "./match.ts";
import { describes, propertyShape, requiredNames } from "./members.ts";
import type { Shape } from "./shape.ts";

/** How far exclusions and discriminators are followed. Both can go round in circles. */
const LOOKAHEAD = 2;
const ENDS = ["min", "max"] as const;

/** Whether an alternative accepts a value. Undefined where that takes a full validation. */
function admits(alternative: Alternative, value: Json, depth = 0): boolean | undefined {
  let verdict = passesKeywords(alternative.shape, value);
  if (verdict === false) return false;
  for (const { shape } of exclusionsOf(alternative)) {
    const others = depth < LOOKAHEAD ? alternativesOf(shape) : undefined;
    const matches = others && anyAdmits(others, value, depth + 1);
    if (matches) return false;
    if (matches === undefined) verdict = undefined;
  }
  return verdict;
}

export function anyAdmits(alternatives: Alternative[], value: Json, depth = 0): boolean | undefined {
  const verdicts = alternatives.map((alternative) => admits(alternative, value, depth));
  return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
}

function passesKeywords(shape: Shape, value: Json): boolean | undefined {
  const kind = kindOf(value);
  if (shape.values?.some((listed) => jsonEqual(listed, value)) === false || !mayBe(shape, kind)) return false;
  if (typeof value === "number" && !passesAsNumber(shape, value)) return false;
  if (typeof value === "string" && !passesAsString(shape, value)) return false;
  const unread = (kind === "object" || kind === "array") && !hasNoConstraints(shape, kind);
  return unread || isConditional(shape) ? undefined : true;
}

function passesAsNumber(shape: Shape, value: number): boolean {
  return (
    (Number.isInteger(value) || !wholeOnly(shape)) &&
    ENDS.every((end) => isWithinLimit(end, numberLimit(shape, end, false), value)) &&
    divisorsOf(shape).every((divisor) => isMultiple(value, divisor))
  );
}

function passesAsString(shape: Shape, value: string): boolean {
  return (
    ENDS.every((end) => isWithinLimit(end, sizeLimit(shape, "string", end), [...value].length)) &&
    stringPatterns(shape).every((pattern) => compilePattern(pattern)?.test(value) ?? true)
  );
}

/** All the values of one kind that an alternative accepts, where they can be listed. */
export function listValues(
  alternative: Alternative,
  kind: Kind,
  spellOutRanges: boolean,
): Json[] | undefined {
  const { shape } = alternative;
  const candidates =
    shape.values?.filter((value) => kindOf(value) === kind) ??
    FINITE_KINDS[kind] ??
    (kind === "number" && spellOutRanges ? shortRange(shape) : undefined);
  const verdicts = candidates?.map((value) => admits({ ...alternative, shape: unlisted(shape) }, value));
  return verdicts?.includes(undefined) ? undefined : candidates?.filter((_, i) => verdicts?.[i]);
}

/** Saves looking each value of a long `enum` up in that same `enum`. */
function unlisted(shape: Shape): Shape {
  return { ...shape, values: undefined };
}

const FINITE_KINDS: Partial<Record<Kind, Json[]>> = { null: [null], boolean: [true, false] };
const MAX_RANGE = 100;

function shortRange(shape: Shape): number[] | undefined {
  const [min, max] = ENDS.map((end) => numberLimit(shape, end, true)?.value);
  if (!wholeOnly(shape) || min === undefined || max === undefined || max - min > MAX_RANGE) return undefined;
  return Array.from({ length: max - min + 1 }, (_, i) => min + i);
}

/** The exclusions that may refuse some value of this kind, or "all" when one refuses every value. */
export function rivalsOf(alternative: Alternative, kind: Kind): Exclusion[] | "all" {
  const rivals: Exclusion[] = [];
  for (const exclusion of exclusionsOf(alternative)) {
    const others = alternativesOf(exclusion.shape);
    if (others?.some((other) => isOpenTo(other.shape, kind) && exclusionsOf(other).length === 0))
      return "all";
    if (!others?.every((other) => areDisjoint(alternative.shape, other.shape, kind))) rivals.push(exclusion);
  }
  return rivals;
}

/** True only where no value of this kind can pass both. Unions are ignored, which errs towards false. */
function areDisjoint(a: Shape, b: Shape, kind: Kind, depth = 0): boolean {
  if (!mayBe(a, kind) || !mayBe(b, kind)) return true;
  const refusesAll = (shape: Shape, values: Json[] | undefined): boolean =>
    values?.every((value) => kindOf(value) !== kind || passesKeywords(shape, value) === false) ?? false;
  if (refusesAll(b, a.values) || refusesAll(a, b.values)) return true;
  if (kind !== "object" || depth >= LOOKAHEAD) return false;
  return [...requiredNames(a), ...requiredNames(b)].some((name) => {
    const [tag, otherTag] = [tagsOf(a).get(name), tagsOf(b).get(name)];
    if (tag !== undefined && otherTag !== undefined) return !jsonEqual(tag, otherTag);
    if (!describes(a, name) && !describes(b, name)) return false;
    const [left, right] = [propertyShape(a, name), propertyShape(b, name)];
    return KINDS.every((inner) => areDisjoint(left, right, inner, depth + 1));
  });
}
