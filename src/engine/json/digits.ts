import { joinPointer, type Path } from "./pointer.ts";
import { getOwn, type Json } from "./value.ts";

/**
 * The original text of each number that JavaScript would round, by JSON Pointer. It is kept next to the value, which
 * holds the rounded numbers and so stays plain JSON for validators, zod and workers.
 */
export type Digits = Record<string, string>;

/** A JSON value, with the exact text of any numbers in it that JavaScript would round. */
export interface ExactJson<T extends Json = Json> {
  value: T;
  digits?: Digits;
}

/** Whether a number literal is beyond 2^53, and changes when JavaScript parses it and prints it again. */
export function isRounded(literal: string): boolean {
  const value = Number(literal);
  if (!(Math.abs(value) > Number.MAX_SAFE_INTEGER)) return false;
  return !Number.isFinite(value) || significant(literal) !== significant(String(value));
}

function significant(literal: string): string {
  return literal.replace(/e.*|\D/gi, "").replace(/^0+|(?<!0)0+$/g, "");
}

/** Finds every number beyond 2^53 in a value. JavaScript cannot represent all integers of that size. */
export function largeNumbers(root: Json): { path: Path; value: number }[] {
  const found: { path: Path; value: number }[] = [];
  const path: (string | number)[] = [];
  const visit = (value: Json): void => {
    if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER)
      found.push({ path: [...path], value });
    if (typeof value !== "object" || value === null) return;
    for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      path.push(key);
      visit(member);
      path.pop();
    }
  };
  visit(root);
  return found;
}

/** The entries of `digits` for the value at `pointer`, with pointers relative to that value. */
export function digitsBelow(digits: Digits | undefined, pointer: string): Digits | undefined {
  const below = Object.entries(digits ?? {}).filter(([at]) => at.startsWith(`${pointer}/`));
  return below.length > 0
    ? Object.fromEntries(below.map(([at, literal]) => [at.slice(pointer.length), literal]))
    : undefined;
}

/** Prefixes each pointer of `digits`, for a value that is placed at `pointer` in a larger one. */
export function digitsAt(pointer: string, digits: Digits | undefined): Digits {
  return Object.fromEntries(Object.entries(digits ?? {}).map(([at, literal]) => [pointer + at, literal]));
}

/** `JSON.stringify`, with each number of `digits` as it was written. */
export function stringifyExact(value: Json, digits: Digits | undefined, indent = ""): string {
  if (!digits || Object.keys(digits).length === 0) return JSON.stringify(value, null, indent);
  const print = (part: Json, pointer: string, margin: string): string => {
    if (typeof part !== "object" || part === null) return scalarText(part, pointer, digits);
    const inner = margin && margin + indent;
    const members = Object.entries(part)
      .filter(([, member]) => member !== undefined)
      .map(([key, member]) => {
        const label = Array.isArray(part) ? "" : `${JSON.stringify(key)}:${indent && " "}`;
        return inner + label + print(member, joinPointer(pointer, key), inner);
      });
    const body = members.length > 0 ? members.join(",") + margin : "";
    return Array.isArray(part) ? `[${body}]` : `{${body}}`;
  };
  return print(value, "", indent && "\n");
}

/** The JSON text of a scalar. Its recorded digits are used only if the number is unchanged. */
export function scalarText(value: Json, pointer: string, digits: Digits | undefined): string {
  const literal = digits && getOwn(digits, pointer);
  return literal !== undefined && Number(literal) === value ? literal : JSON.stringify(value);
}
