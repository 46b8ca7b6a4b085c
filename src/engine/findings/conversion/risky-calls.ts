import type { Difference } from "../../diff/types.ts";
import type { JsonObject } from "../../json/value.ts";
import { branchMisses, conditionalMisses } from "../../samples/edges.ts";
import { PositionIndex } from "../../samples/position-index.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { callsAt } from "../../samples/probes.ts";
import { LENIENT } from "../tool-under-test.ts";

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
  if (before.variants.some((variant) => variant.dangling || variant.all("format").length > 0)) return [];
  const choices = before.variants.flatMap((variant) => variant.choices ?? []);
  const rejected = [...conditionalMisses(after), ...choices].filter((value) => !after.accepts(value));
  const values = [...rejected, ...branchMisses(after).map(({ value }) => value)];
  return before.callsWith(values.filter((value) => before.accepts(value, LENIENT)).slice(0, MAX_GAP_CALLS));
}
