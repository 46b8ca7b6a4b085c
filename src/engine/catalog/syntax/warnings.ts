import { isRounded } from "../../json/digits.ts";
import type { SyntaxWarning } from "./document.ts";

/** A document stops collecting warnings of one kind at this count. */
export const MAX_WARNINGS = 100;

export function duplicateKey(key: string, offset: number): SyntaxWarning {
  return {
    rule: "catalog/duplicate-key",
    message: `The key \`${key}\` appears more than once in one object, and only its last value counts.`,
    offset,
  };
}

/** A warning for a number that JavaScript cannot hold, and so neither can most clients. */
export function unsafeNumber(literal: string, offset: number): SyntaxWarning | undefined {
  if (!isRounded(literal)) return undefined;
  const shown = literal.length > 40 ? `${literal.slice(0, 40)}…` : literal;
  return {
    rule: "catalog/unsafe-integer",
    message: `The number \`${shown}\` is beyond 2^53, so JavaScript reads it as \`${Number(literal)}\`, and so does a client that runs on it.`,
    offset,
  };
}
