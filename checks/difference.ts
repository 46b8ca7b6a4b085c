import { joinPointer } from "../src/engine/json/pointer.ts";
import { getOwn, type Json, type JsonObject, jsonEqual } from "../src/engine/json/value.ts";

const show = (value: Json | undefined): string => JSON.stringify(value)?.slice(0, 200) ?? "nothing";

/** Two texts from just before their first difference, since a long one is shown only in part. */
function fromDifference(ours: string, real: string): string[] {
  let same = 0;
  while (same < ours.length && ours[same] === real[same]) same++;
  return [ours, real].map((text) => (same > 60 ? `…${text.slice(same - 40)}` : text));
}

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
  const [mine, theirs] =
    typeof ours === "string" && typeof real === "string" ? fromDifference(ours, real) : [ours, real];
  return `${at && `at ${at}, `}Wiretype has ${show(mine)}, the real one ${show(theirs)}`;
}
