/** A fix's subschema before and after, each on one short line. `…` stands for what is left out. */

import type { VerifiedFix } from "../findings/advice.ts";
import { getOwn, isObject, type Json, jsonEqual } from "../json/value.ts";
import { shorten } from "../text.ts";

const MAX_LENGTH = 110;
const MAX_DEPTH = 6;
/** Strings get this many characters for each level that is still printed below them. */
const STRING_LENGTH = 25;

export type ChangeText = Record<"before" | "after", string>;

export function changeText({ before, after }: VerifiedFix): ChangeText {
  return { before: fitted(before, after), after: fitted(after, before) };
}

/** Prints as many levels as fit on the line. */
function fitted(value: Json, other: Json): string {
  for (let depth = MAX_DEPTH; depth > 1; depth--) {
    const text = print(value, other, depth);
    if (text.length <= MAX_LENGTH) return text;
  }
  return shorten(print(value, other, 1), MAX_LENGTH);
}

/** Prints `value` without the members that `other` has too. A `type` always comes first, since it says what the value is. */
function print(value: Json, other: Json | undefined, depth: number): string {
  if (typeof value === "string")
    return JSON.stringify(shorten(value, STRING_LENGTH * (Math.max(depth, 0) + 1)));
  // JavaScript may have rounded such a number, so its digits would be wrong.
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) return "…";
  if (Array.isArray(value)) {
    const isFlat = value.every((item) => typeof item !== "object" || item === null);
    if (depth <= 0 && !isFlat) return "[…]";
    return `[${value.map((item) => print(item, undefined, depth - 1)).join(", ")}]`;
  }
  if (!isObject(value)) return JSON.stringify(value);
  const entries = Object.entries(value);
  const otherOf = (key: string): Json | undefined => (isObject(other) ? getOwn(other, key) : undefined);
  const shown = [
    ...entries.filter(([key, member]) => key === "type" && !isObject(member)),
    ...entries.filter(
      ([key, member]) =>
        depth > 0 && (key !== "type" || isObject(member)) && !jsonEqual(member, otherOf(key)),
    ),
  ];
  const members = shown.map(
    ([key, member]) => `${JSON.stringify(key)}: ${print(member, otherOf(key), depth - 1)}`,
  );
  return `{${[...members, ...(shown.length < entries.length ? ["…"] : [])].join(", ")}}`;
}
