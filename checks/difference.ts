import { joinPointer } from "../src/engine/json/pointer.ts";
import { getOwn, type Json, type JsonObject, jsonEqual } from "../src/engine/json/value.ts";

const show = (value: Json | undefined): string => JSON.stringify(value)?.slice(0, 200) ?? "nothing";

/** Describes the first location at which Wiretype's value differs from the real one. The pointer `ignored` is skipped. */
export function describeDifference(
  ours: Json | undefined,
  real: Json | undefined,
  ignored?: string,
  at = "",
): string | undefined {
  if (at === ignored || jsonEqual(ours, real)) return undefined;
  const areAlike = [ours, real].every((value) => typeof value === "object" && value !== null);
  if (areAlike && Array.isArray(ours) === Array.isArray(real)) {
    const [mine, theirs] = [ours as JsonObject, real as JsonObject];
    for (const key of Object.keys({ ...mine, ...theirs })) {
      const difference = describeDifference(
        getOwn(mine, key),
        getOwn(theirs, key),
        ignored,
        joinPointer(at, key),
      );
      if (difference) return difference;
    }
    return undefined;
  }
  return `${at && `at ${at}, `}Wiretype has ${show(ours)}, the real one ${show(real)}`;
}
