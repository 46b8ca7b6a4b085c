import { clientLabel, isClient, pin } from "../../engine/clients/ids.ts";
import type { Finding, FindingRef } from "../../engine/findings/types.ts";
import { isUnchecked } from "../../engine/findings/unchecked.ts";
import { jsonEqual } from "../../engine/json/value.ts";
import { isFromLog, toneOf } from "../../engine/pipeline/steps.ts";
import type { PayloadVerdict } from "../compute/results.ts";
import type { Tone } from "../widgets/feedback.tsx";
import { badgeOf } from "../widgets/Status.tsx";

/** What the page says about one call or result. */
export interface Statement {
  tone: Tone;
  /** Shown in place of the outcome, for an example whose problem is not in the outcome. */
  badge?: string;
  message: string;
  basis: "ran" | "recorded" | "predicted" | "not checked";
  /** A few words on what the basis rests on, such as "observed in Codex". */
  source: string;
  /** The id of the rule that it is about, if there is one. */
  rule: string | undefined;
  /** The location that it names, in the source schema. Empty for none. */
  pointer: string;
  schema: Finding["schema"];
  /** The tool's finding for that rule and location. */
  finding: Finding | undefined;
}

/**
 * The one thing to say about a call or a result. `findings` are those of its tool. If the payload itself shows no
 * problem, the statement is about a finding for its client: the one at `selected`, or else the worst.
 * An example's statement is always about its `shownFinding`.
 */
export function statementOf(
  verdict: PayloadVerdict,
  findings: readonly Finding[],
  selected?: string,
  shownFinding?: FindingRef | null,
): Statement {
  const { client, outcome, subject } = verdict;
  const direction = "returned" in verdict ? "output" : "input";
  const relevant = findings.filter(
    (each) => (each.client ?? client) === client && (each.schema === direction || outcome === "blocked"),
  );
  const example = relevant.find(
    (each) => each.rule === shownFinding?.rule && each.pointer === shownFinding.pointer,
  );
  const shown = example ?? findingShownBy(verdict, relevant);
  // An invalid payload has a problem of its own to name.
  const isInvalid =
    "returned" in verdict ? verdict.returnedIssues.length > 0 : verdict.intendedValid === false;
  const risk = outcome === "delivered" && !shown && !isInvalid ? riskAmong(relevant, selected) : undefined;
  const finding = shown ?? risk;
  let tone =
    finding && (example || isFromLog(verdict) || [finding.outcome, "delivered"].includes(outcome))
      ? finding.severity
      : toneOf(verdict);
  // This call does not show the error, so it is only a warning until the user selects it.
  if (risk && risk.pointer !== selected) tone = "warning";
  return {
    tone,
    message: messageOf(verdict, finding),
    ...basisOf(example && !example.witness ? { ...verdict, outcome: "delivered" } : verdict, finding),
    ...(example &&
      (!example.witness || outcome === "delivered") && { ...badgeOf(example), message: example.message }),
    rule: finding?.rule ?? subject.firing?.rule.id,
    pointer: finding?.pointer ?? subject.pointer,
    schema: finding?.schema ?? (subject.firing ? (subject.firing.schema ?? "input") : direction),
    finding,
  };
}

/** The finding that this payload is an example of. */
function findingShownBy(verdict: PayloadVerdict, findings: Finding[]): Finding | undefined {
  const { firing, pointer } = verdict.subject;
  const payload = "returned" in verdict ? verdict.returned : verdict.intended;
  const isExample = ({ witness }: Finding): boolean => witness !== null && jsonEqual(witness, payload);
  const matches = findings.filter((each) => {
    if (firing) return each.rule === firing.rule.id;
    if (each.step === "client" || (each.severity === "info" && verdict.outcome === "delivered")) return false;
    // Whatever blocks the tool comes before the problem that this payload would show.
    if (verdict.outcome === "blocked" && each.outcome && each.outcome !== "blocked") return false;
    const isAlike = toneOf(verdict) === "error" && each.outcome === verdict.outcome;
    return isExample(each) || (isAlike && each.pointer === pointer);
  });
  return matches.find((each) => each.pointer === pointer) ?? matches.find(isExample);
}

function riskAmong(findings: Finding[], selected?: string): Finding | undefined {
  const risks = findings.filter(({ severity }) => severity !== "info");
  const atSelected = risks.filter(({ pointer }) => pointer === selected);
  const candidates = atSelected.length > 0 ? atSelected : risks;
  return candidates.find(({ severity }) => severity === "error") ?? candidates[0];
}

function messageOf(verdict: PayloadVerdict, finding: Finding | undefined): string {
  const isAssumed = verdict.outcome === "delivered" && verdict.certainty === "unknown";
  if (!finding) return isAssumed ? `If the client passes it on: ${verdict.message}` : verdict.message;
  if (verdict.outcome !== "delivered") return finding.step === "source" ? finding.message : verdict.message;
  return `This ${"returned" in verdict ? "result" : "call"} arrives, but the tool has a problem: ${finding.message}`;
}

function basisOf(verdict: PayloadVerdict, finding?: Finding): Pick<Statement, "basis" | "source"> {
  const { client, outcome, subject } = verdict;
  if (isFromLog(verdict)) return { basis: "recorded", source: "in the log" };
  const isDelivered = outcome === "delivered";
  const isUndecided = isDelivered && "intended" in verdict && verdict.intendedValid === null;
  if (isUndecided || (finding && isUnchecked(finding)))
    return { basis: "not checked", source: "cannot be decided" };
  // What the server rejects or changes does not depend on the client, unless one of its rules took part.
  const isOfClient = (isDelivered || ("returned" in verdict && outcome === "altered")) && isClient(client);
  if (!subject.firing && !isOfClient)
    return subject.isServerReal
      ? { basis: "ran", source: "real zod" }
      : { basis: "predicted", source: "from the schema" };
  if (!isClient(client)) return { basis: "predicted", source: "from the specification" };
  const name = clientLabel(pin(client));
  const certainty = finding?.certainty ?? verdict.certainty;
  if (certainty === "unknown") return { basis: "not checked", source: `no firm evidence for ${name}` };
  return {
    basis: "predicted",
    source: `${certainty === "observed" ? "observed in" : "inferred for"} ${name}`,
  };
}
