import { jsonEqual } from "../../engine/json/value.ts";
import { changesOf } from "../../engine/pipeline/changes.ts";
import type { ArgumentChange, CallResult, ResultVerdict } from "../../engine/pipeline/types.ts";
import { isResult, type PayloadVerdict } from "../compute/results.ts";
import { toneOf, toneOfPassing } from "../verdict/outcome.ts";
import type { StepContent } from "./Step.tsx";

const CHANGE_WORDS: Record<ArgumentChange["kind"], string> = {
  stringified: "a string",
  coerced: "another type",
  stripped: "a key less",
  defaulted: "a default",
  changed: "another value",
  rounded: "a rounded number",
};

const GIVEN_WORDS = { delivered: "the result", altered: "not the answer", blocked: "an error" };

/** The three steps after a call is written, or after a result is returned. */
export function stepsOf(verdict: PayloadVerdict): StepContent[] {
  if (isResult(verdict)) return [resultSent(verdict), resultChecked(verdict), resultGiven(verdict)];
  return [callSent(verdict), callChecked(verdict), callReceived(verdict)];
}

function callSent(call: CallResult): StepContent {
  if (!call.sent) return { tone: "error", status: "nothing", text: "The call never leaves the client." };
  const marked = changesOf(call, "intended", "sent");
  const json = { value: call.sent, digits: call.digits?.sent, marked };
  if (marked[0]) return { tone: "warning", status: CHANGE_WORDS[marked[0].kind], json };
  return { tone: toneOfPassing(call), status: "the same", json };
}

function callChecked({ sent, rejection, receivedValid, subject }: CallResult & PayloadVerdict): StepContent {
  if (!sent) return { tone: "neutral", status: "never ran" };
  const { isServerReal } = subject;
  if (rejection && isServerReal) return { tone: "error", status: "rejected it", error: rejection.text };
  if (rejection) return { tone: "error", status: "rejected it", text: rejection.text };
  if (!isServerReal && receivedValid === null) return { tone: "neutral", status: "undecided" };
  const text = isServerReal ? "The real zod schema accepts this." : "The published schema accepts this.";
  return { tone: "ok", status: "passed it", text };
}

function callReceived(call: CallResult): StepContent {
  const { received, changes, receivedIssues: issues } = call;
  if (!received) return { tone: "neutral", status: "nothing", text: "The handler never runs." };
  const unchanged = call.receivedValid === false ? "an invalid call" : "the call";
  const json = { value: received, digits: call.digits?.received, marked: [...changes, ...issues] };
  return { tone: toneOf(call), status: changes[0] ? CHANGE_WORDS[changes[0].kind] : unchanged, json, issues };
}

/** True if the tool failed earlier, so that its handler is never called. */
function neverRuns({ sent, thrown }: ResultVerdict): boolean {
  return sent === null && thrown === "";
}

function resultSent(result: ResultVerdict): StepContent {
  const { stage, sent, returned, returnedIssues: marked, thrown } = result;
  if (neverRuns(result)) return { tone: "neutral", status: "nothing", text: "The tool is never called." };
  if (stage === "server" || !sent) return { tone: "error", status: "an error", error: thrown };
  const status = jsonEqual(sent, returned) ? "the same" : "another result";
  const json = { value: sent, digits: result.digits?.sent, marked };
  return { tone: marked.length > 0 ? "warning" : "ok", status, json };
}

function resultChecked(result: ResultVerdict): StepContent {
  const { rejectedBy, lostBy, thrown, stage, sent } = result;
  if (stage === "server") return { tone: "neutral", status: sent ? "passed the error on" : "got no result" };
  if (lostBy) return { tone: "error", status: "lost it", text: lostBy.rule.title };
  if (!rejectedBy) return { tone: toneOfPassing(result), status: "passed it", text: "No rule rejects it." };
  const status = neverRuns(result) ? "lost the tool" : "rejected it";
  return { tone: "error", status, error: thrown, text: thrown ? undefined : rejectedBy.rule.title };
}

function resultGiven(result: ResultVerdict): StepContent {
  const { given, outcome, digits } = result;
  const text = neverRuns(result) ? "It cannot call this tool." : "It never sees what the handler returned.";
  if (given === null) return { tone: "neutral", status: "no result", text };
  const json = { value: given, digits: digits?.given };
  return { tone: toneOf(result), status: GIVEN_WORDS[outcome], json };
}
