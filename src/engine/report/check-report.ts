import type { CauseId } from "../causes/index.ts";
import { type ClientId, isClient } from "../clients/ids.ts";
import { SEVERITY_NOUNS } from "../findings/order.ts";
import type { Finding, Severity } from "../findings/types.ts";
import { isWithin } from "../json/pointer.ts";
import { groupBy, isAmong } from "../lists.ts";
import { count } from "../text.ts";
import { safetyOf } from "./advice.ts";
import { type Cause, groupCauses } from "./causes.ts";
import { listClients } from "./impact.ts";
import { type LogCoverage, type Logged, logCoverage } from "./log-coverage.ts";
import { applyPolicy, applyRuleLevels, type Policy, type PolicyResult } from "./policy.ts";
import { type Conformance, conformanceOf, type Usability, usabilityOf } from "./usability.ts";
import { type Omitted, type Verdict, verdictOf, withOmitted } from "./verdict.ts";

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
  log?: LogCoverage;
}

export interface Checked<F extends Finding> extends Omitted {
  findings: readonly F[];
  clients: readonly ClientId[];
  optIn?: Pick<Checked<F>, "findings" | "clients">;
  tools: readonly { name: string }[];
  /** The names of the tools to report on. Absent means all tools. */
  only?: readonly string[];
  catalog?: Logged;
}

export function checkReport<F extends Finding>(checked: Checked<F>, policy: Policy = {}): CheckReport<F> {
  const { clients, optIn, only, omittedTools = 0 } = checked;
  const tools = checked.tools.filter(({ name }) => isAmong(only, name));
  const log = logCoverage(checked.catalog, tools);
  // A log cannot show that a baseline's entry is stale for a tool that has no successful call.
  const hasTool = (name: string): boolean =>
    isAmong(log?.tools.called ?? only, name) && !log?.tools.failing.includes(name);
  const { all, ...reported } = applyPolicy(checked.findings, policy, { clients, hasTool, hasLog: !!log });
  const usability = usabilityOf(all, clients, omittedTools > 0);
  return {
    ...reported,
    verdict: withOmitted(verdictOf(all, usability, tools), checked),
    tools: tools.length,
    usability,
    optIn: optIn && usabilityOf(applyRuleLevels(optIn.findings, policy.rules ?? []).findings, optIn.clients),
    conformance: clients.includes("spec") ? conformanceOf(all) : undefined,
    causes: groupCauses(reported.findings, clients),
    log,
  };
}

const RENAMES: readonly CauseId[] = ["tool-name", "duplicate-name", "property-name"];

/** A sentence on the clients for which the fixes are not enough. Empty if there are none. */
export function describeUnfixed({ findings, usability }: CheckReport): string {
  // A fix around a finding's location may remove that finding too. No fix renames anything.
  const fixes = groupBy(findings.filter(safetyOf), ({ tool }) => tool);
  const mayGo = ({ tool, pointer, cause }: Finding): unknown =>
    !RENAMES.includes(cause) && fixes.get(tool)?.some(({ fix }) => isWithin(pointer, fix?.pointer ?? ""));
  const unfixed = findings.filter((each) => !safetyOf(each) && !mayGo(each));
  const chosen = usability.flatMap(({ clients }) => clients).filter(isClient);
  const lost = usabilityOf(unfixed, chosen).flatMap(({ level, clients }) =>
    level === "unusable" ? clients : [],
  );
  return lost.length > 0
    ? `No fix was found for what makes the server unusable in ${listClients(lost)}.`
    : "";
}

/** "2 errors", "1 warning", "3 notes". It counts causes, since each is one thing to change. */
export function countCauses(causes: readonly Cause[], severities: readonly Severity[]): string[] {
  return severities.flatMap((severity) => {
    const { length } = causes.filter((cause) => cause.severity === severity);
    return length > 0 ? [count(length, SEVERITY_NOUNS[severity])] : [];
  });
}
