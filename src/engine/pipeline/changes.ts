import { largeNumbers } from "../json/digits.ts";
import { joinPointer, type Path } from "../json/pointer.ts";
import { getOwn, isObject, type Json, jsonEqual } from "../json/value.ts";
import type { ArgumentChange, CallResult } from "./types.ts";

/** Each location where `actual` differs from `intended`, and how. */
export function changesBetween(
  intended: Json | undefined,
  actual: Json | undefined,
  path: Path = [],
): ArgumentChange[] {
  if (jsonEqual(intended, actual)) return [];
  if (intended === undefined) return [{ path, kind: "defaulted" }];
  if (actual === undefined) return [{ path, kind: "stripped" }];
  if (isObject(intended) && isObject(actual)) {
    const keys = [...new Set([...Object.keys(intended), ...Object.keys(actual)])];
    return keys.flatMap((key) => changesBetween(getOwn(intended, key), getOwn(actual, key), [...path, key]));
  }
  if (Array.isArray(intended) && Array.isArray(actual) && intended.length === actual.length) {
    return intended.flatMap((item, index) => changesBetween(item, actual[index], [...path, index]));
  }
  if (actual === JSON.stringify(intended)) return [{ path, kind: "stringified" }];
  const sameType = typeof intended === typeof actual && (intended === null) === (actual === null);
  return [{ path, kind: sameType ? "changed" : "coerced" }];
}

type Step = "intended" | "sent" | "received";

/** How a call's arguments changed between two steps, including large numbers that were rounded. */
export function changesOf(result: Pick<CallResult, Step | "digits">, from: Step, to: Step): ArgumentChange[] {
  const [before, after, { digits }] = [result[from], result[to], result];
  if (!before || !after) return [];
  const changes = changesBetween(before, after);
  if (!digits) return changes;
  const rounded = largeNumbers(after).filter(({ path, value }) => {
    const pointer = joinPointer("", ...path);
    return Number(digits[from][pointer]) === value && !digits[to][pointer];
  });
  return [...changes, ...rounded.map(({ path }): ArgumentChange => ({ path, kind: "rounded" }))];
}
