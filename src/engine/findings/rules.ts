import type { CauseId } from "../causes/index.ts";
import type { Harm } from "../causes/types.ts";
import { CATALOG_RULES } from "./catalog-rules.ts";
import { CONVERSION_RULES } from "./conversion/rules.ts";
import { milder } from "./order.ts";
import { REVIEW_RULES } from "./review/rules.ts";
import { SOURCE_RULES } from "./source/rules.ts";
import type { Finding, Severity } from "./types.ts";
import { isUnchecked } from "./unchecked.ts";
import { ZOD_RULES } from "./zod/rules.ts";

export interface Rule {
  /** The worst that its findings get. Without a witness an error becomes a warning. */
  severity: Severity;
  cause: CauseId;
  harm: Harm;
  title: string;
  advice: string;
}

/** Our own rules, each declared in the folder of its detector. Those of clients stand with their evidence, in clients/. */
export const RULES = {
  ...SOURCE_RULES,
  ...CONVERSION_RULES,
  ...CATALOG_RULES,
  ...REVIEW_RULES,
  ...ZOD_RULES,
} satisfies Record<string, Rule>;

export type RuleId = keyof typeof RULES;

type Details = Pick<Finding, "tool" | "message"> & Partial<Finding>;

/** A finding with nothing set that `details` leaves out. */
export function blankFinding(
  id: string,
  { severity, cause, harm, title, advice }: Rule,
  details: Details,
): Finding {
  const { tool, message, ...rest } = details;
  return {
    rule: id,
    severity,
    cause,
    harm,
    title,
    tool,
    pointer: "",
    schema: "input",
    step: id.startsWith("conversion/") ? "conversion" : "source",
    client: null,
    message,
    advice,
    witness: null,
    outcome: null,
    certainty: null,
    evidence: [],
    ...rest,
  };
}

/** A finding of one of our rules. It is an error only with a witness, or where `details` says so. */
export function ownFinding(id: RuleId, details: Details): Finding {
  const known = RULES[id];
  const severity = details.witness || isUnchecked(known) ? known.severity : milder(known.severity, "warning");
  return blankFinding(id, { ...known, severity }, details);
}
