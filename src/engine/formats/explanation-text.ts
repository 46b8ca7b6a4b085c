import picocolors from "picocolors";
import type { Culprit, Explanation } from "../explain/types.ts";
import { count } from "../text.ts";
import { inertLine } from "./plain-text.ts";
import { locationOf, subjectOf } from "./summary.ts";
import type { ReportedFinding } from "./types.ts";

const MOST_OTHERS = 5;

interface PatchContext {
  color: boolean;
  /** The catalog's file, if it is one. */
  file?: string;
  /** The command that applies the fix, if there is a patch for it. */
  fixCommand?: string;
}

/** The answer to a pasted error, for a terminal. */
export function explanationText(
  { verdict, meaning, culprits }: Explanation<ReportedFinding>,
  around: PatchContext,
): string {
  const { bold, cyan, dim } = picocolors.createColors(around.color);
  const row = (label: string, text: string | null | undefined): string[] =>
    text ? [`  ${dim(label.padEnd(12))}${inertLine(text)}`] : [];
  const place = ({ finding }: Culprit<ReportedFinding>): string =>
    `${subjectOf(finding)} ${locationOf(finding, around) ?? ""}`.trimEnd();
  const [first, ...others] = culprits;
  const details = first
    ? [
        `  ${dim("Place".padEnd(12))}${cyan(inertLine(place(first)))}`,
        ...row("What", `${first.finding.message} [${first.finding.rule}]`),
        ...row("Rejected by", first.refusedBy),
        ...row("Reach", first.reach),
        ...row("Whose fault", first.responsibility),
        ...row("Change", first.advice),
        ...row("Patch", around.fixCommand),
        ...others.slice(0, MOST_OTHERS).flatMap((other, index) => row(index === 0 ? "Or" : "", place(other))),
        ...row(
          "",
          others.length > MOST_OTHERS ? `… and ${count(others.length - MOST_OTHERS, "more place")}` : "",
        ),
      ]
    : [
        ...row("Sent by", meaning?.refusedBy),
        ...row("It means", meaning?.summary),
        ...row("If so", meaning?.advice),
      ];
  const link = first?.finding.link ? [`For the bug report:\n${first.finding.link}`] : [];
  return `${[bold(inertLine(verdict)), details.join("\n"), ...link].filter(Boolean).join("\n\n")}\n`;
}
