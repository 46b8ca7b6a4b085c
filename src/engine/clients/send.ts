import type { JsonObject } from "../json/value.ts";
import { CallDraft } from "./call-draft.ts";
import { type RoutedTool, traceBack } from "./passage.ts";
import { ResultDraft } from "./result-draft.ts";
import { leastCertain } from "./rule.ts";
import { rulesFor, type Stage } from "./stage.ts";
import type { Certainty, Firing, GivenResult, SentCall } from "./types.ts";

/** The arguments that a model meant, as its client hands them to the server. `args` is left as it is. */
export function sendCall(passage: RoutedTool, args: JsonObject): SentCall {
  const { blockedBy } = passage.view;
  if (blockedBy) return { sent: null, firings: [blockedBy], certainty: blockedBy.rule.certainty };
  const { sent, firings, drafts } = draftCall(passage, args);
  return { sent, firings, certainty: leastCertain(drafts.map(([stage, call]) => certaintyOf(stage, call))) };
}

/** Only what the rules do over the arguments of a tool that is not blocked, which costs less than a verdict. */
export function callFirings(passage: RoutedTool, args: JsonObject): Firing[] {
  return draftCall(passage, args).firings.filter(({ schema }) => !schema);
}

/** A call meets the stages in reverse, from the model to the server. */
function draftCall(
  { steps }: RoutedTool,
  args: JsonObject,
): Omit<SentCall, "certainty"> & { drafts: [Stage, CallDraft][] } {
  const drafts: [Stage, CallDraft][] = [];
  const firings: Firing[] = [];
  let sent: JsonObject | null = args;
  for (const { stage, view } of steps.toReversed()) {
    const call: CallDraft = new CallDraft(stage, view, sent);
    for (const rule of rulesFor(stage, view.from)) {
      if (!rule.call || call.rejected) continue;
      call.rule = rule;
      rule.call(call);
    }
    drafts.push([stage, call]);
    for (const firing of call.firings) firings.push(traceBack(firing, steps.slice(0, -drafts.length)));
    sent = call.rejected ? null : call.args;
    if (!sent) break;
  }
  return { sent, firings, drafts };
}

function certaintyOf({ certainty }: Stage, call: CallDraft): Certainty {
  // Once a rule has changed the call, doubt about the other arguments cannot make it a delivered one.
  if (call.certainties.length > 0) return leastCertain(call.certainties);
  if (call.doubtful) return "unknown";
  return typeof certainty === "function" ? certainty(call) : certainty;
}

/** A `CallToolResult` that the server sent, as its client hands it to the model. `result` is left as it is. */
export async function giveResult(
  { steps, view: { blockedBy } }: RoutedTool,
  result: JsonObject,
): Promise<GivenResult> {
  if (blockedBy)
    return { given: null, refusedBy: blockedBy, thrown: "", certainty: blockedBy.rule.certainty };
  const draft = new ResultDraft(result);
  const certainties: Certainty[] = [];
  for (const { stage, view } of steps) {
    const wasRejected = draft.refusedBy !== null;
    draft.stage = stage;
    draft.tool = view.from;
    for (const rule of rulesFor(stage, view.from)) {
      draft.rule = rule;
      if (draft.refusedBy) rule.refusal?.(draft);
      else await rule.result?.(draft);
    }
    if (wasRejected || stage.kind === "provider") continue;
    certainties.push(stage.resultCertainty ?? "unknown", draft.refusedBy?.rule.certainty ?? "observed");
  }
  const { refusedBy, thrown, given = refusedBy ? null : draft.result } = draft;
  return { given, refusedBy, thrown, certainty: draft.doubtful ? "unknown" : leastCertain(certainties) };
}
