import type { ClientId } from "../clients/ids.ts";
import { sendCall } from "../clients/send.ts";
import type { Blocker } from "../clients/types.ts";
import type { JsonObject } from "../json/value.ts";
import { changesBetween } from "./changes.ts";
import type { CallResult, PreparedTool } from "./types.ts";
import { wordBlocker, wordCall, wordFailure } from "./wording.ts";

/**
 * Follows one call from the model to the handler. `blocker` is another tool's fault that takes the whole
 * server or request down in this client.
 */
export async function runCall(
  prepared: PreparedTool,
  client: ClientId,
  intended: JsonObject,
  blocker?: Blocker,
): Promise<CallResult> {
  const judged = prepared.validate(intended);
  const blocked: CallResult = {
    client,
    outcome: "blocked",
    certainty: "observed",
    intended,
    sent: null,
    received: null,
    intendedValid: judged.valid,
    receivedValid: null,
    message: "",
    intendedIssues: judged.issues,
    receivedIssues: [],
    refusal: null,
    changes: [],
    firings: [],
  };

  const { hosted } = prepared;
  const passage = await prepared.passageFor(client);
  if (!hosted || !passage) return { ...blocked, message: wordFailure(prepared) };
  const { view } = passage;
  const barrier = view.blockedBy ?? blocker?.firing;
  if (barrier) {
    const message = blocker && !view.blockedBy ? wordBlocker(blocker) : barrier.message;
    return { ...blocked, certainty: barrier.rule.certainty, firings: [barrier], message };
  }

  const { sent, firings, certainty } = sendCall(passage, intended);
  let result: CallResult = { ...blocked, sent, firings, certainty };
  const verdict = sent && (await hosted.call(sent));
  if (verdict?.accepted) {
    const { received } = verdict;
    const changes = changesBetween(intended, received);
    const { valid, issues } = changes.length > 0 ? prepared.validate(received) : judged;
    const outcome = changes.length > 0 ? "altered" : "delivered";
    result = { ...result, outcome, received, changes, receivedValid: valid, receivedIssues: issues };
  } else if (verdict) {
    result = { ...result, outcome: "rejected", refusal: { text: verdict.text, issues: verdict.issues } };
  }
  return { ...result, message: wordCall(prepared, result) };
}
