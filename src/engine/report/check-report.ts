import type { ClientId } from "../clients/ids.ts";
import { SEVERITY_NOUNS } from "../findings/order.ts";
import type { Finding, Severity } from "../findings/types.ts";
import { isAmong } from "../lists.ts";
import { count } from "../text.ts";
import { type Cause, groupCauses } from "./causes.ts";
import { applyPolicy, type Policy, type PolicyResult } from "./policy.ts";
import { applyRuleLevels } from "./rule-levels.ts";
import { type Conformance, conformanceOf, type Usability, usabilityOf } from "./usability.ts";
import { type Verdict, verdictOf } from "./verdict.ts";

/** The whole result of a check. The formats and the page only display it. */
export interface CheckReport<F extends Finding = Finding> extends Omit<PolicyResult<F>, "all"> {
  verdict: Verdict;
  /** How many tools were to be checked. */
  tools: number;
  usability: Usability[];
  /** The opt-in modes that were checked beside all clients. They play no part in the rest of the report. */
  optIn?: Usability[];
  /** Set when `spec` is among the clients. */
  conformance?: Conformance;
  /** `findings`, grouped by cause, worst first. */
  causes: Cause[];
}

export interface Checked<F extends Finding> {
  findings: readonly F[];
  clients: readonly ClientId[];
  optIn?: Pick<Checked<F>, "findings" | "clients">;
  tools: readonly { name: string }[];
  /** The names of the tools to report on. Absent means all tools. */
  only?: readonly string[];
  /** True if `tools` is only a part of the server's catalog, so that no client is known to be usable. */
  isPartial?: boolean;
}

export function checkReport<F extends Finding>(checked: Checked<F>, policy: Policy = {}): CheckReport<F> {
  const { clients, optIn, only } = checked;
  const hasTool = (name: string): boolean => isAmong(only, name);
  const tools = checked.tools.filter(({ name }) => hasTool(name));
  const { all, ...reported } = applyPolicy(checked.findings, policy, { clients, hasTool });
  const usability = usabilityOf(all, clients, checked.isPartial);
  return {
    ...reported,
    verdict: verdictOf(all, usability, tools),
    tools: tools.length,
    usability,
    optIn: optIn && usabilityOf(applyRuleLevels(optIn.findings, policy.rules ?? []).findings, optIn.clients),
    conformance: clients.includes("spec") ? conformanceOf(all) : undefined,
    causes: groupCauses(reported.findings, clients),
  };
}

/** "2 errors", "1 warning", "3 notes". It counts causes, since each is one thing to change. */
export function countCauses(causes: readonly Cause[], severities: readonly Severity[]): string[] {
  return severities.flatMap((severity) => {
    const { length } = causes.filter((cause) => cause.severity === severity);
    return length > 0 ? [count(length, SEVERITY_NOUNS[severity])] : [];
  });
}
