/** The four steps of a call or a result, in words. The terminal, the page and a bug report lay them out. */
import type { Digits } from "../json/digits.ts";
import { type Json, jsonEqual } from "../json/value.ts";
import type { Severity } from "../rules/rule.ts";
import { describeIssue, type Issue } from "../schema/issue.ts";
import { changesOf } from "./changes.ts";
import { RESULT_MALFORMED } from "./recorded.ts";
import type { ArgumentChange, CallResult, ResultVerdict } from "./types.ts";

type Followed = CallResult | ResultVerdict;
type Tone = Severity | "ok" | "neutral";

export interface Step {
  /** Replaces the usual title. */
  title?: string;
  tone: Tone;
  /** Continues the step's title, as in "Client sent the same". */
  status: string;
  /** A sentence, for a step that has nothing else to show. */
  text?: string;
  /** An error in the words of the program that gave it. */
  error?: string;
  json?: { value: Json; digits?: Digits; marked?: Pick<Issue, "path">[] };
  /** Why the source schema rejects the value. */
  issues?: Issue[];
}

export const STEP_TITLES = {
  call: ["Model wrote", "Client sent", "Server", "Handler got"],
  result: ["Handler returned", "Server sent", "Client", "Model got"],
} as const;

const CHANGE_WORDS: Record<ArgumentChange["kind"], string> = {
  stringified: "a string",
  coerced: "another type",
  stripped: "a key less",
  defaulted: "a default",
  changed: "another value",
  rounded: "a rounded number",
};

const GIVEN_WORDS = { delivered: "the result", altered: "not the answer", blocked: "an error" };

const MAX_ISSUES = 2;

/** `isServerReal` is true if zod and an SDK ran, and the server was not predicted from its schema. */
export function stepsOf(verdict: Followed, isServerReal: boolean): Step[] {
  return "returned" in verdict
    ? [resultReturned(verdict), resultSent(verdict), resultChecked(verdict), resultGiven(verdict)]
    : [callWritten(verdict), callSent(verdict), callChecked(verdict, isServerReal), callReceived(verdict)];
}

/** A sentence on a step's `issues`. Empty if it has none. */
export function describeIssues(issues: Issue[] = []): string {
  const more = issues.length > MAX_ISSUES ? `; and ${issues.length - MAX_ISSUES} more` : "";
  const shown = issues.slice(0, MAX_ISSUES).map(describeIssue).join("; ");
  return shown && `By the source schema, ${shown}${more}.`;
}

/** True if a log gave the outcome, so that only the server can repeat it. */
export function isFromLog(verdict?: Followed): boolean {
  const { recordedError, outcome = "" } = verdict ?? {};
  // It is empty for a call whose answer is missing, cut off, or an error with no text.
  if (!recordedError) return recordedError === "";
  return ["rejected", "blocked"].includes(outcome) || RESULT_MALFORMED.test(recordedError);
}

/** The tone of a client that passes a payload on. With no evidence for that, it is not green. */
function toneOfPassing({ certainty }: Followed): Tone {
  return certainty === "unknown" ? "neutral" : "ok";
}

/** How good or bad an outcome is. Rejecting an invalid call is not an error. */
export function toneOf(verdict: Followed): Tone {
  const fine = toneOfPassing(verdict);
  if ("returned" in verdict) {
    if (verdict.outcome !== "delivered") return "error";
    return verdict.returnedIssues.length > 0 || verdict.advice || verdict.returned.isError ? "warning" : fine;
  }
  const { outcome, intendedValid, changes } = verdict;
  if (outcome === "delivered") return intendedValid && verdict.recordedError === undefined ? fine : "warning";
  if (outcome === "altered") return changes.every(({ kind }) => kind === "defaulted") ? "info" : "error";
  return intendedValid === false && outcome === "rejected" ? "neutral" : "error";
}

function callWritten({ intended, intendedValid, intendedIssues: issues, digits }: CallResult): Step {
  const json = { value: intended, digits: digits?.intended };
  if (intendedValid) return { tone: "ok", status: "a valid call", json };
  return { tone: "warning", status: intendedValid === null ? "undecided" : "an invalid call", json, issues };
}

function callSent(call: CallResult): Step {
  if (!call.sent) return { tone: "error", status: "nothing", text: "The call never leaves the client." };
  const marked = changesOf(call, "intended", "sent");
  const json = { value: call.sent, digits: call.digits?.sent, marked };
  if (marked[0]) return { tone: "warning", status: CHANGE_WORDS[marked[0].kind], json };
  return { tone: toneOfPassing(call), status: "the same", json };
}

function callChecked(
  { sent, rejection, receivedValid, recordedError }: CallResult,
  isServerReal: boolean,
): Step {
  if (!sent) return { tone: "neutral", status: "never ran" };
  if (rejection && (isServerReal || recordedError))
    return { tone: "error", status: "rejected it", error: rejection.text };
  if (rejection) return { tone: "error", status: "rejected it", text: rejection.text };
  if (!isServerReal && receivedValid === null) return { tone: "neutral", status: "undecided" };
  const text = isServerReal ? "The real zod schema accepts this." : "The published schema accepts this.";
  return { tone: "ok", status: isServerReal ? "passed it" : "should pass it", text };
}

function callReceived(call: CallResult): Step {
  const { received, changes, receivedIssues: issues } = call;
  if (!received) return { tone: "neutral", status: "nothing", text: "The handler never runs." };
  const unchanged = call.receivedValid === false ? "an invalid call" : "the call";
  const json = { value: received, digits: call.digits?.received, marked: [...changes, ...issues] };
  const status = changes[0] ? CHANGE_WORDS[changes[0].kind] : unchanged;
  const error = call.recordedError && `Recorded answer: ${call.recordedError}`;
  return { tone: toneOf(call), status, json, issues, error };
}

/** True if the tool failed earlier, so that its handler is never called. */
function neverRuns({ sent, thrown }: ResultVerdict): boolean {
  return sent === null && thrown === "";
}

function resultReturned({
  returned,
  returnedIssues: issues,
  rejectedBy,
  lostBy,
  digits,
  recordedError,
}: ResultVerdict): Step {
  const json = { value: returned, digits: digits?.returned };
  if (recordedError) return { title: "The log has", tone: "error", status: "the server's own error", json };
  const cause = (rejectedBy ?? lostBy)?.rule.cause;
  // A result that breaks the MCP protocol is invalid, whatever the output schema says.
  if (issues.length > 0 || cause === "malformed-result")
    return { tone: "warning", status: "an invalid result", json, issues };
  // A client may check more than the reference validator, which ignores `format`.
  if (cause === "result-mismatch") return { tone: "warning", status: "invalid for this client", json };
  if (returned.isError) return { tone: "warning", status: "an error result", json };
  return { tone: "ok", status: "a valid result", json };
}

function resultSent(result: ResultVerdict): Step {
  const { stage, sent, returned, returnedIssues: marked, thrown, digits } = result;
  if (neverRuns(result)) return { tone: "neutral", status: "nothing", text: "The tool is never called." };
  if (stage === "server" || !sent) return { tone: "error", status: "an error", error: thrown };
  const status =
    jsonEqual(sent, returned) && jsonEqual(digits?.sent, digits?.returned) ? "the same" : "another result";
  const json = { value: sent, digits: digits?.sent, marked };
  return { tone: marked.length > 0 ? "warning" : "ok", status, json };
}

function resultChecked(result: ResultVerdict): Step {
  const { rejectedBy, lostBy, thrown, stage, sent } = result;
  if (stage === "server") return { tone: "neutral", status: sent ? "passed the error on" : "got no result" };
  if (result.outcome === "altered") return { tone: "error", status: "lost it", text: lostBy?.rule.title };
  if (!rejectedBy) return { tone: toneOfPassing(result), status: "passed it", text: "No rule rejects it." };
  const status = neverRuns(result) ? "lost the tool" : "rejected it";
  return { tone: "error", status, error: thrown, text: thrown ? undefined : rejectedBy.rule.title };
}

function resultGiven(result: ResultVerdict): Step {
  const { given, outcome, digits } = result;
  const text = neverRuns(result) ? "It cannot call this tool." : "It never sees what the handler returned.";
  if (given === null) return { tone: "neutral", status: "no result", text };
  const json = { value: given, digits: digits?.given };
  const isError = outcome === "delivered" && result.returned.isError;
  return { tone: toneOf(result), status: isError ? "the error" : GIVEN_WORDS[outcome], json };
}
