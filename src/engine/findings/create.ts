import { adviceOf } from "../causes/index.ts";
import { type Rule, severityOf } from "../rules/rule.ts";
import { milder } from "./order.ts";
import type { Finding } from "./types.ts";
import { isUnchecked } from "./unchecked.ts";

/** A finding of a rule. An error with no example call becomes a warning, unless `details` sets the severity. */
export function createFinding(
  rule: Omit<Rule, "examples">,
  { tool, message, ...details }: Pick<Finding, "tool" | "message"> & Partial<Finding>,
): Finding {
  const { id, cause, harm, title, fixNote, evidence = [] } = rule;
  return {
    rule: id,
    severity: milder(severityOf(rule), details.witness || isUnchecked(rule) ? "error" : "warning"),
    cause,
    harm,
    title,
    tool,
    pointer: "",
    schema: "input",
    step: id.startsWith("conversion/") ? "conversion" : "source",
    client: null,
    message,
    advice: adviceOf(rule, details.cause),
    ...(fixNote && { fixNote }),
    witness: null,
    outcome: null,
    certainty: null,
    evidence,
    ...details,
  };
}
