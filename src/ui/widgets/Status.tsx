import type { ReactNode } from "react";
import type { Finding } from "../../engine/findings/types.ts";
import { count } from "../../engine/text.ts";
import { type Tone, ToneIcon } from "./Tone.tsx";

export interface Status {
  tone: Tone;
  amount: number;
  words: string;
}

/** The worst that the findings say. Notes do not count against a tool. */
export function statusOf(findings: Finding[] | undefined): Status {
  if (!findings) return { tone: "waiting", amount: 0, words: "not checked yet" };
  for (const tone of ["error", "warning"] as const) {
    const amount = findings.filter(({ severity }) => severity === tone).length;
    if (amount > 0) return { tone, amount, words: count(amount, tone) };
  }
  return { tone: "ok", amount: 0, words: "no errors or warnings" };
}

export function StatusMark({ status: { tone, amount, words } }: { status: Status }): ReactNode {
  return (
    <span className="status" data-tone={tone} role="img" aria-label={words} title={words}>
      {amount > 0 && amount}
      <ToneIcon tone={tone} />
    </span>
  );
}
