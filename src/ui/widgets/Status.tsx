import type { ReactNode } from "react";
import { SEVERITY_NOUNS } from "../../engine/findings/order.ts";
import type { Finding, Severity } from "../../engine/findings/types.ts";
import { isUnchecked } from "../../engine/findings/unchecked.ts";
import { uniqueBy } from "../../engine/lists.ts";
import { count } from "../../engine/text.ts";
import { type Tone, ToneIcon } from "./feedback.tsx";

export interface Status {
  tone: Tone;
  amount: number;
  words: string;
}

/** One cause at one location is one problem, however many clients it harms. */
export const problemKey = (at: Finding): string => [at.tool, at.cause, at.schema, at.pointer].join();

/** The worst severity among the findings, and how many problems have it. Notes are ignored. `notFine` replaces a green tick. */
export function statusOf(findings: Finding[] | undefined, notFine?: string | false): Status {
  if (!findings) return { tone: "waiting", amount: 0, words: "not checked yet" };
  const at = (tone: Severity): Status => {
    const found = findings.filter((finding) => finding.severity === tone && !isUnchecked(finding));
    const amount = uniqueBy(found, problemKey).length;
    return { tone, amount, words: count(amount, tone) };
  };
  const [errors, warnings] = [at("error"), at("warning")];
  if (errors.amount > 0) return errors;
  if (findings.some(isUnchecked)) return { tone: "neutral", amount: 0, words: "not fully checked" };
  if (warnings.amount > 0) return warnings;
  return {
    tone: notFine ? "neutral" : "ok",
    amount: 0,
    words: notFine || "no errors or warnings of its own",
  };
}

/** The colour and the word for a finding or a cause. */
export function badgeOf(problem: Pick<Finding, "severity" | "harm">): { tone: Tone; badge: string } {
  if (isUnchecked(problem)) return { tone: "warning", badge: "not checked" };
  return { tone: problem.severity, badge: SEVERITY_NOUNS[problem.severity] };
}

/** True for an error, a warning, or something that was not checked. */
export function needsAttention({ tone }: Status): boolean {
  return tone !== "ok" && tone !== "waiting";
}

export function StatusMark({ status: { tone, amount, words } }: { status: Status }): ReactNode {
  return (
    <span className="status" data-tone={tone} role="img" aria-label={words} title={words}>
      {amount > 0 && amount}
      <ToneIcon tone={tone} />
    </span>
  );
}
