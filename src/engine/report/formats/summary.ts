import { CLIENT_LABELS } from "../../clients/ids.ts";
import { type FindingGroup, groupFindings } from "../group.ts";
import type { Finding } from "../types.ts";
import type { Report, ReportedFinding, ReviewSummary } from "./types.ts";

function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** "2 errors, 1 warning in 9 tools." */
export function summaryOf({ findings, tools, baselined, review }: Report): string {
  const parts = (
    [
      ["error", "error"],
      ["warning", "warning"],
      ["info", "note"],
    ] as const
  ).flatMap(([severity, noun]) => {
    const amount = findings.filter((finding) => finding.severity === severity).length;
    return amount > 0 ? [count(amount, noun)] : [];
  });
  const isRelative = review !== undefined || baselined !== undefined;
  const found =
    parts.length > 0
      ? `${isRelative ? "New: " : ""}${parts.join(", ")}`
      : `No ${isRelative ? "new " : ""}findings`;
  const known = baselined ? ` The baseline covers ${count(baselined, "finding")}.` : "";
  return `${found} in ${count(tools, "tool")}.${known}${review ? ` The change fixes ${count(review.fixed.length, "finding")}.` : ""}`;
}

export function groupsOf(
  findings: ReportedFinding[],
): (Omit<FindingGroup, "findings"> & { findings: ReportedFinding[] })[] {
  return groupFindings(findings);
}

export function subjectOf({ tool, schema, pointer }: Finding): string {
  return [tool || "catalog", schema === "output" ? "outputSchema" : "", pointer].filter(Boolean).join(" ");
}

export function clientNames({ clients }: Pick<FindingGroup, "clients">): string {
  return clients.map((client) => CLIENT_LABELS[client]).join(", ");
}

/** The tools of a review under "Added", "Removed" and "Changed", where there are any. */
export function changedTools({ tools }: ReviewSummary): [label: string, names: string[]][] {
  return ["Added", "Removed", "Changed"]
    .map((label): [string, string[]] => [
      label,
      tools.filter(({ status }) => status === label.toLowerCase()).map(({ tool }) => tool),
    ])
    .filter(([, names]) => names.length > 0);
}
