import type { ClientId } from "../clients/ids.ts";
import { compareFindings } from "./order.ts";
import type { Finding, Severity } from "./types.ts";

export interface FindingGroup {
  rule: string;
  severity: Severity;
  title: string;
  advice: string;
  /** Empty when the findings hold for every client. */
  clients: ClientId[];
  findings: Finding[];
}

/** One group for each rule and severity, worst first. */
export function groupFindings(findings: readonly Finding[]): FindingGroup[] {
  const groups = new Map<string, FindingGroup>();
  for (const finding of findings.toSorted(compareFindings)) {
    const { rule, severity, title, advice, client } = finding;
    const key = `${severity} ${rule}`;
    const group = groups.get(key) ?? { rule, severity, title, advice, clients: [], findings: [] };
    groups.set(key, group);
    group.findings.push(finding);
    if (client && !group.clients.includes(client)) group.clients.push(client);
  }
  return [...groups.values()];
}
