import { memoize } from "../cache/memoize.ts";
import type { Json, JsonObject } from "../json/value.ts";
import { CallDraft, ResultDraft } from "./drafts.ts";
import { type RoutedTool, type Step, traceBack } from "./routed-tool.ts";
import { type ClientRule, leastCertain, rulesFor, type Stage } from "./stage.ts";
import type { Certainty, Firing } from "./types.ts";

/** A call as one client hands it to the server. */
interface SentCall {
  /** Null when the client rejects the call. */
  sent: JsonObject | null;
  firings: Firing[];
  certainty: Certainty;
}

/** A result as one client hands it to the model. */
interface GivenResult extends Pick<ResultDraft, "rejectedBy" | "lostBy" | "caveat" | "thrown"> {
  /** Null when the model is given nothing, or it is not known what. */
  given: Json | null;
  certainty: Certainty;
}

/** The arguments that a model wrote, as its client sends them to the server. `args` is not changed. */
export function sendCall(routed: RoutedTool, args: JsonObject): SentCall {
  const { blockedBy } = routed.view;
  if (blockedBy) return { sent: null, firings: [blockedBy], certainty: blockedBy.rule.certainty };
  const certainties: Certainty[] = [];
  const result = runCallRules(routed, args, certainties);
  return { ...result, certainty: leastCertain(certainties) };
}

/** What the rules report about a call to a tool that is not blocked. This is cheaper than sending the call. */
export function callFirings(routed: RoutedTool, args: JsonObject): Firing[] {
  return runCallRules(routed, args).firings.filter(({ schema }) => !schema);
}

/** Adds each stage's certainty to `certainties`, if they are given. */
function runCallRules(
  { steps }: RoutedTool,
  args: JsonObject,
  certainties?: Certainty[],
): Omit<SentCall, "certainty"> {
  const firings: Firing[] = [];
  let sent: JsonObject | null = args;
  // A call meets the stages in reverse, from the model to the server.
  for (let index = steps.length - 1; index >= 0 && sent; index--) {
    const { stage, view } = steps[index] as Step;
    const rules = callRulesOf(rulesFor(stage, view.from));
    if (rules.length === 0 && !certainties) continue;
    const call: CallDraft = new CallDraft(stage, view, sent);
    for (const rule of rules) {
      call.rule = rule;
      rule.call?.(call);
      if (call.rejected) break;
    }
    for (const firing of call.firings) firings.push(traceBack(firing, steps.slice(0, index)));
    certainties?.push(certaintyOf(stage, call));
    sent = call.rejected ? null : call.args;
  }
  return { sent, firings };
}

const callRulesOf = memoize((rules: readonly ClientRule[]) => rules.filter(({ call }) => call));

function certaintyOf({ certainty }: Stage, call: CallDraft): Certainty {
  // Once a rule has changed the call, it is altered, whatever is unknown about its other arguments.
  if (call.certainties.length > 0) return leastCertain(call.certainties);
  if (call.isUncertain) return "unknown";
  return typeof certainty === "function" ? certainty(call) : certainty;
}

/** A `CallToolResult` that the server sent, as its client gives it to the model. `result` is not changed. */
export async function giveResult({ steps, view }: RoutedTool, result: JsonObject): Promise<GivenResult> {
  const { blockedBy } = view;
  if (blockedBy) {
    const { certainty } = blockedBy.rule;
    return { given: null, rejectedBy: blockedBy, lostBy: null, caveat: "", thrown: "", certainty };
  }
  const draft = new ResultDraft(result);
  const certainties: Certainty[] = [];
  for (const { stage, view } of steps) {
    const wasRejected = draft.rejectedBy !== null;
    draft.stage = stage;
    draft.view = view;
    draft.tool = view.from;
    for (const rule of rulesFor(stage, view.from)) {
      draft.rule = rule;
      if (draft.rejectedBy) draft.given = rule.afterRejection?.(draft) ?? draft.given;
      else if (rule.result) await runResultRule(rule, draft);
    }
    if (wasRejected || stage.kind === "provider") continue;
    certainties.push(stage.resultCertainty ?? "unknown", draft.rejectedBy?.rule.certainty ?? "observed");
  }
  const { rejectedBy, thrown, given = rejectedBy ? null : draft.result } = draft;
  const lostBy = rejectedBy ? null : draft.lostBy;
  if (lostBy) certainties.push(lostBy.rule.certainty);
  const certainty = draft.isUncertain ? "unknown" : leastCertain(certainties);
  return { given, rejectedBy, lostBy, caveat: draft.caveat, thrown, certainty };
}

async function runResultRule(rule: ClientRule, draft: ResultDraft): Promise<void> {
  await rule.result?.(draft);
  if (rule.cause !== "split-answer" || draft.given === undefined) return;
  const clause = (await import("./steps/answer.ts")).lostAnswer(draft.result, draft.given);
  if (clause) draft.lose(clause);
}
