import type { Issue } from "../schema/issue.ts";

const EXTRA_KEY = "Leave the extra key out of the result, or declare it, or open its object.";

/** The advice on a result, by the keyword of the output schema that it fails. */
const ADVICE: Record<string, string> = {
  additionalProperties: EXTRA_KEY,
  unevaluatedProperties: EXTRA_KEY,
  required: "Always return the missing key, or make it optional in the output schema.",
  type: "Convert the value to the declared type, or let the output schema allow its type too.",
  enum: "Return one of the listed values, or add this one to the `enum`.",
  format: "Return the value in that format, or remove `format` from the output schema.",
  // Not a keyword: a `format` that only lacks this.
  timeZone: "Return the time with its zone. If it has none, remove `format` from the output schema.",
};

/** Undefined where only the rule's general advice fits, as for a union. */
export function mismatchAdvice(keyword: Issue["keyword"]): string | undefined {
  if (!keyword || ["false", "anyOf", "oneOf"].includes(keyword)) return undefined;
  return ADVICE[keyword] ?? `Return a value that passes \`${keyword}\`, or relax it in the output schema.`;
}
