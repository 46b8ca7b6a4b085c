import {
  itemOf,
  keyNamesOf,
  keyPatterns,
  keywordValues,
  otherKeysOf,
  patternsOf,
  propertyNames,
  propertyOf,
  requiredNames,
  tupleLength,
} from "../schema/merge/members.ts";
import { acceptsNothing, type MergedSchema } from "../schema/merge/merger.ts";
import { acceptsAllOf, KINDS } from "./alternatives.ts";
import { Comparison, EITHER, NARROWS, WIDENS } from "./comparison.ts";
import { compareSizes, effectiveSizeLimit } from "./limits.ts";

/** The step in a path for any key that is not listed. */
export const ANY_KEY = "*";

export function compareObjects(result: Comparison): void {
  const { comparer, before, after } = result;
  const [wasListed, isListed] = [propertyNames(before), propertyNames(after)];
  const [wasRequired, isRequired] = [requiredNames(before), requiredNames(after)];
  for (const name of new Set([...wasListed, ...isListed, ...wasRequired, ...isRequired])) {
    const [was, is] = [propertyOf(before, name), propertyOf(after, name)];
    const inner = comparer.compare(was, is);
    const here = new Comparison(comparer, was, is);
    if (wasListed.has(name) !== isListed.has(name)) noteAddedOrRemoved(here, inner, isListed.has(name));
    if (here.changes.length === 0) result.link(inner, name);
    if (wasRequired.has(name) !== isRequired.has(name)) {
      if (isRequired.has(name)) here.note("required-added", "required", "is now required");
      else here.note("required-removed", "required", "is no longer required");
    }
    if (here.changes.length > 0) result.link(here, name);
  }
  compareOtherKeys(result);
  compareKeyNames(result);
  compareSizes(result, "object");
}

function isAnything(merged: MergedSchema): boolean {
  const isPlain = merged.unions.length === 0 && merged.parts.every(({ schema }) => schema.not === undefined);
  return isPlain && KINDS.every((kind) => acceptsAllOf(merged, kind));
}

/** An added or removed property is one difference, whatever its schema is. */
function noteAddedOrRemoved(here: Comparison, { effect }: Comparison, isNew: boolean): void {
  const unlisted = isNew ? here.before : here.after;
  if (acceptsNothing(unlisted) && effect !== 0) {
    if (isNew) here.note("widened", null, "is new, and was rejected before");
    else here.note("narrowed", null, "is gone, and is now rejected", { tag: "key-removed" });
  } else if (isAnything(unlisted)) {
    if (!isNew)
      here.note("structure-erased", null, "is no longer listed, so the model does not see it", { effect });
    else if (effect !== 0)
      here.note("narrowed", null, "is new, and is checked where any value passed before", {
        tag: "key-added",
      });
  }
}

function compareOtherKeys(result: Comparison): void {
  const { comparer, before, after } = result;
  const [was, is] = [otherKeysOf(before), otherKeysOf(after)];
  const others = comparer.compare(was, is);
  if (acceptsNothing(was) === acceptsNothing(is)) result.link(others, ANY_KEY);
  else if (others.effect !== 0 && acceptsNothing(is))
    result.note("narrowed", "additionalProperties", "now rejects keys that it does not list");
  else if (others.effect !== 0)
    result.note("widened", "additionalProperties", "now accepts keys that it does not list");

  const patterns = new Set([...keyPatterns(before), ...keyPatterns(after)]);
  // Patterns may overlap, so they can be compared one by one only if each subschema has all of them or none.
  const hasSamePatterns = [...before.parts, ...after.parts].every((part) =>
    [0, patterns.size].includes(Object.keys(patternsOf(part)).length),
  );
  for (const pattern of patterns) {
    result.link(comparer.compare(otherKeysOf(before, pattern), otherKeysOf(after, pattern)), ANY_KEY);
  }
  if (!hasSamePatterns)
    result.undecided(
      "patternProperties",
      "matches keys by other patterns, whose overlap Wiretype cannot decide",
    );
}

function compareKeyNames(result: Comparison): void {
  const { effect } = result.comparer.compare(keyNamesOf(result.before), keyNamesOf(result.after));
  if (effect === NARROWS) result.note("narrowed", "propertyNames", "now accepts fewer names as keys");
  if (effect === WIDENS) result.note("widened", "propertyNames", "now accepts more names as keys");
  if (effect === EITHER)
    result.undecided("propertyNames", "has another rule for its keys, whose effect Wiretype cannot decide");
}

export function compareArrays(result: Comparison): void {
  const { comparer, before, after } = result;
  compareSizes(result, "array");

  const [was, is] = [before, after].map((merged) => effectiveSizeLimit(merged, "array", "max"));
  const reachable = Math.min(was?.value ?? Infinity, is?.value ?? Infinity);
  const rest = Math.max(tupleLength(before), tupleLength(after));
  for (let index = 0; index <= rest && index < reachable; index++) {
    result.link(comparer.compare(itemOf(before, index), itemOf(after, index)), index);
  }

  const [wasUnique, isUnique] = [before, after].map((side) =>
    keywordValues(side, "uniqueItems").includes(true),
  );
  if (wasUnique === isUnique || reachable < 2) return;
  if (isUnique) result.note("narrowed", "uniqueItems", "now rejects repeated items");
  else result.note("widened", "uniqueItems", "now accepts repeated items");
}
