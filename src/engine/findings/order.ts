import { HARMS } from "../causes/types.ts";
import type { Finding, Severity } from "./types.ts";

export const SEVERITIES: readonly Severity[] = ["error", "warning", "info"];
export const SEVERITY_NOUNS: Record<Severity, string> = { error: "error", warning: "warning", info: "note" };
const HARM_ORDER = Object.keys(HARMS);
const STEPS: readonly Finding["step"][] = ["source", "conversion", "client"];

export function milder(a: Severity, b: Severity): Severity {
  return SEVERITIES.indexOf(a) > SEVERITIES.indexOf(b) ? a : b;
}

export function isAtLeastAsBad(a: Pick<Finding, "severity">, b: Pick<Finding, "severity">): boolean {
  return SEVERITIES.indexOf(a.severity) <= SEVERITIES.indexOf(b.severity);
}

type Harmful = Pick<Finding, "severity" | "harm">;

/** Orders by severity and then by harm, worst first. */
export function compareHarm(a: Harmful, b: Harmful): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    HARM_ORDER.indexOf(a.harm) - HARM_ORDER.indexOf(b.harm)
  );
}

/** Orders worst first, and then by step: source, conversion, client. */
export function compareFindings(a: Finding, b: Finding): number {
  return compareHarm(a, b) || STEPS.indexOf(a.step) - STEPS.indexOf(b.step);
}
