import type { Difference } from "../diff/types.ts";
import { getOwn, isObject, type Json, type JsonObject, jsonEqual } from "../json/value.ts";
import { LENIENT } from "../schema/validator.ts";
import { ValueBuilder } from "./build.ts";
import { boundaries, branchMisses, branchValues, conditionalMisses, type Edge, EXTRA_KEY } from "./edges.ts";
import { PositionIndex } from "./position-index.ts";
import type { ValuePosition } from "./positions.ts";
import type { Variant } from "./variant.ts";

/** Limits the search for an example call. A finding that gets none is still reported. */
const MAX_CALLS_PER_POSITION = 16;

/**
 * A few large calls that between them use nearly all of a schema, so that a healthy tool costs few runs.
 * Every branch for which a value can be built is in one of them.
 */
export function broadCalls(root: ValuePosition): JsonObject[] {
  const built: (Json | undefined)[] = [root.smallest()];
  const covered = new Set<Variant>();
  // Repeat until every variant is covered, or a round covers no new one.
  for (let before = -1; covered.size > before; ) {
    before = covered.size;
    const builder = new ValueBuilder({ full: true, lenient: true, covered });
    built.push(builder.value(root.merged, ""));
    if (builder.leftOver === 0) break;
  }
  const calls = built.filter(isObject);
  return [...calls, ...uncoveredBranches(root, calls)];
}

function uncoveredBranches(root: ValuePosition, calls: JsonObject[]): JsonObject[] {
  const singles: JsonObject[] = [];
  for (const top of root.variants) {
    for (const key of top.keys) {
      const position = root.below(top, key);
      const values = [...calls, ...singles]
        .map((call) => getOwn(call, key))
        .filter((value) => value !== undefined);
      const covered = values.map((value) => position.variantFor(value));
      for (const variant of position.variants) {
        if (covered.includes(variant)) continue;
        const value = position.smallest([variant]);
        if (value === undefined || values.some((known) => jsonEqual(known, value))) continue;
        values.push(value);
        singles.push(...position.callsWith([value]));
      }
    }
  }
  return singles;
}

/** A call with an undeclared key in every object that allows one, to see whether the server strips it. */
export function callsWithExtraKeys(root: ValuePosition): JsonObject[] {
  return [root.build({ full: true, extraKey: EXTRA_KEY })].filter(isObject);
}

/** Small calls, meant to be valid, that vary one argument: each branch, its limits, all its keys, and absent. */
export function callsAt(position: ValuePosition, keyword: string | null = null): JsonObject[] {
  const branches = branchValues(position);
  const edges = branches.flatMap(({ variant, value }) => boundaries(position, variant, value));
  const all = [...branches.map(({ value }) => value), ...keywordFirst(edges, keyword)];
  const values = all.slice(0, Math.max(branches.length, MAX_CALLS_PER_POSITION));
  return position.callsWith([...values, position.build({ full: true }), undefined]);
}

/** Small calls, meant to be invalid at one argument. Those that violate `keyword` come first. */
export function nearMissesAt(position: ValuePosition, keyword: string | null): JsonObject[] {
  return position.callsWith(keywordFirst(branchMisses(position), keyword).slice(0, MAX_CALLS_PER_POSITION));
}

function keywordFirst(edges: Edge[], keyword: string | null): Json[] {
  const sorted = edges.toSorted((a, b) => Number(b.keyword === keyword) - Number(a.keyword === keyword));
  return sorted.map(({ value }) => value);
}

const MAY_REJECT: readonly Difference["kind"][] = ["narrowed", "required-added", "undecided"];
const MAX_GAP_CALLS = 6;

/** Calls that are valid for the earlier schema, aimed at the locations where `after` may be stricter. */
export function callsAtRisk(
  positions: PositionIndex,
  after: JsonObject,
  differences: Difference[],
): JsonObject[] {
  const stricter = new PositionIndex(after);
  const seen = new Set<string>();
  return differences.flatMap(({ kind, path, pointer, afterPointer, keyword }) => {
    if (!MAY_REJECT.includes(kind)) return [];
    const position = positions.along(path, pointer);
    const key = `${keyword} ${position.merged.id}`;
    if (seen.has(key)) return [];
    seen.add(key);
    return [...callsAt(position, keyword), ...callsInGap(position, stricter.along(path, afterPointer))];
  });
}

/** Calls with values that the old schema may accept and the new one rejects: past a new limit, or a removed choice. */
function callsInGap(before: ValuePosition, after: ValuePosition): JsonObject[] {
  // The validator ignores `format` and dangling `$ref`s, so a value that passes may still not be intended.
  if (before.variants.some((variant) => variant.dangling || variant.has("format"))) return [];
  const choices = before.variants.flatMap((variant) => variant.choices ?? []);
  const rejected = [...conditionalMisses(after), ...choices].filter((value) => !after.accepts(value));
  const values = [...rejected, ...branchMisses(after).map(({ value }) => value)];
  return before.callsWith(values.filter((value) => before.accepts(value, LENIENT)).slice(0, MAX_GAP_CALLS));
}
