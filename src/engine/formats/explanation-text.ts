import picocolors from "picocolors";
import type { Diagnosis, Explanation } from "../explain/types.ts";
import { count } from "../text.ts";
import { inertLine } from "./plain-text.ts";
import { locationOf, subjectOf } from "./summary.ts";
import type { ReportedFinding } from "./types.ts";

const MAX_OTHERS = 5;

interface ExplanationStyle {
  color: boolean;
  /** The path of the catalog. Absent if it did not come from a file. */
  file?: string;
  /** The command that applies the fix, if there is a patch for it. */
  fixCommand?: string;
}

/** The answer to a pasted error, for a terminal. */
export function explanationText(
  { verdict, meaning, culprits }: Explanation<ReportedFinding>,
  style: ExplanationStyle,
): string {
  const { bold, cyan, dim } = picocolors.createColors(style.color);
  const row = (label: string, text: string | null | undefined): string[] =>
    text ? [`  ${dim(label.padEnd(12))}${inertLine(text)}`] : [];
  const location = ({ finding }: Diagnosis<ReportedFinding>): string =>
    `${subjectOf(finding)} ${locationOf(finding, style) ?? ""}`.trimEnd();
  const [first, ...others] = culprits;
  const details = first
    ? [
        `  ${dim("Location".padEnd(12))}${cyan(inertLine(location(first)))}`,
        ...row("What", `${first.finding.message} [${first.finding.rule}]`),
        ...row("Rejected by", first.refusedBy),
        ...row("Reach", first.reach),
        ...row("Responsible", first.responsibility),
        ...row("Change", first.advice),
        ...row("Fix", style.fixCommand),
        ...others
          .slice(0, MAX_OTHERS)
          .flatMap((other, index) => row(index === 0 ? "Or" : "", location(other))),
        ...row(
          "",
          others.length > MAX_OTHERS ? `… and ${count(others.length - MAX_OTHERS, "more location")}` : "",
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
