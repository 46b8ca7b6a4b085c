import type { Tool } from "../catalog/types.ts";
import type { JsonObject } from "../json/value.ts";
import { CallDraft } from "./call-draft.ts";
import { PROFILES } from "./profiles.ts";
import { leastCertain } from "./rule.ts";
import type { Firing, ModelView, SentCall } from "./types.ts";

/** The arguments that a model meant, as its client hands them to the server. `args` is left as it is. */
export function sendCall(view: ModelView, published: Tool, args: JsonObject): SentCall {
  const { blockedBy } = view;
  if (blockedBy) return { sent: null, firings: [blockedBy], certainty: blockedBy.rule.certainty };

  const profile = PROFILES[view.client];
  const call = draftCall(view, published, args);
  const sent = call.refused ? null : call.args;
  const { firings, certainties } = call;
  // Once a rule has changed the call, doubt about the other arguments cannot make it a delivered one.
  if (certainties.length > 0) return { sent, firings, certainty: leastCertain(certainties) };
  if (call.doubtful) return { sent, firings, certainty: "unknown" };
  const { certainty } = profile;
  return { sent, firings, certainty: typeof certainty === "function" ? certainty(call) : certainty };
}

/** Only what the client's rules do to a call of a tool that is not blocked, which costs less than a verdict. */
export function callFirings(view: ModelView, published: Tool, args: JsonObject): Firing[] {
  return draftCall(view, published, args).firings;
}

function draftCall(view: ModelView, published: Tool, args: JsonObject): CallDraft {
  const call = new CallDraft(view, published, args);
  for (call.rule of PROFILES[view.client].rules) if (!call.refused) call.rule.call?.(call);
  return call;
}
