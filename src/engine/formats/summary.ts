import { CLIENT_LABELS } from "../clients/ids.ts";
import { type FindingGroup, groupFindings } from "../findings/group.ts";
import type { Finding } from "../findings/types.ts";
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
  const stopped = findings.filter(({ rule }) => rule === "analysis/stopped").length;
  const unchecked = stopped > 0 ? ` ${count(stopped, "tool")} could not be checked.` : "";
  return `${found} in ${count(tools, "tool")}.${unchecked}${known}${review ? ` The change fixes ${count(review.fixed.length, "finding")}.` : ""}`;
}

export function groupsOf(
  findings: ReportedFinding[],
): (Omit<FindingGroup, "findings"> & { findings: ReportedFinding[] })[] {
  return groupFindings(findings);
}

export function subjectOf({ tool, schema, pointer }: Finding): string {
  return [tool || "catalog", schema === "output" ? "outputSchema" : "", pointer].filter(Boolean).join(" ");
}

/** Introduces a witness. A source's fault shows in the source's verdict, so "delivered" alone would read as health. */
export function callLabel({ step, outcome }: Finding): string {
  if (outcome === null) return "Call";
  const isPastServer = step === "source" && outcome === "delivered";
  return `Call (${outcome}${isPastServer ? ", but not valid by the source schema" : ""})`;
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
