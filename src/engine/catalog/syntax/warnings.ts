import { defineRule } from "../../rules/rule.ts";
import { type CatalogProblem, type Position, problemOf } from "../types.ts";

/** A document stops collecting warnings of one kind at this count. */
export const MAX_WARNINGS = 100;

const duplicateKeyRule = defineRule({
  id: "catalog/duplicate-key",
  cause: "catalog-file",
  harm: "none",
  severity: "warning",
  title: "An object has the same key twice",
  advice: "Keep one of them: parsers disagree on which one counts.",
  examples: {
    flags: { text: '{"type": "object", "type": "object"}' },
    passes: { text: '{"type": "object"}' },
  },
});

export function duplicateKey(key: string, position: Position): CatalogProblem {
  const message = `The key \`${key}\` appears more than once in one object, and only its last value counts.`;
  return problemOf(duplicateKeyRule, message, position);
}

const unsafeInteger = defineRule({
  id: "catalog/unsafe-integer",
  cause: "big-integer",
  harm: "none",
  title: "An integer is too large for JavaScript",
  advice: "Keep integers within 2^53, or write them as strings.",
  examples: {
    flags: { text: '{"type": "object", "maxProperties": 9007199254740993}' },
    passes: { text: '{"type": "object", "maxProperties": 9007199254740991}' },
  },
});

/** A warning for a number that JavaScript rounds. Most clients run on JavaScript. */
export function unsafeNumber(literal: string, position: Position): CatalogProblem {
  const shown = literal.length > 40 ? `${literal.slice(0, 40)}…` : literal;
  const message = `The number \`${shown}\` is beyond 2^53, so JavaScript reads it as \`${Number(literal)}\`, and so does a client that runs on it.`;
  return problemOf(unsafeInteger, message, position);
}
