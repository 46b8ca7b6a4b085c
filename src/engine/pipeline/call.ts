import type { ClientId } from "../clients/ids.ts";
import { sendCall } from "../clients/send.ts";
import type { Blocker } from "../clients/types.ts";
import { answerVerbatim } from "../hosts/converters/none.ts";
import { type Digits, largeNumbers } from "../json/digits.ts";
import type { JsonObject } from "../json/value.ts";
import type { Validator } from "../schema/validator.ts";
import { changesOf } from "./changes.ts";
import { digitsLeft, isJavaScriptServer, roundingStage, validateExactly } from "./exact.ts";
import type { CallResult, PreparedTool } from "./types.ts";
import { wordBlocker, wordCall, wordFailure } from "./wording.ts";

/**
 * Follows one call from the model to the handler. `blocker` is another tool's fault that takes the whole
 * server or request down in this client. `written` has the digits of a call that was given as text.
 */
export async function runCall(
  prepared: PreparedTool,
  client: ClientId,
  intended: JsonObject,
  blocker?: Blocker,
  written?: Digits,
): Promise<CallResult> {
  const digits =
    written && largeNumbers(intended).length > 0 ? { intended: written, sent: {}, received: {} } : undefined;
  const validate = (call: JsonObject, own?: Digits): ReturnType<Validator> =>
    own ? validateExactly(prepared, call, own) : prepared.validate(call);
  const judged = validate(intended, digits?.intended);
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
    ...(digits && { digits }),
  };

  const { hosted } = prepared;
  const passage = await prepared.routedToolFor(client);
  if (!hosted || !passage) return { ...blocked, message: wordFailure(prepared) };
  const { view } = passage;
  const barrier = view.blockedBy ?? blocker?.firing;
  if (barrier) {
    const message = blocker && !view.blockedBy ? wordBlocker(blocker) : barrier.message;
    return { ...blocked, certainty: barrier.rule.certainty, firings: [barrier], message };
  }

  const { sent, firings, certainty } = sendCall(passage, intended);
  let result: CallResult = { ...blocked, sent, firings, certainty };
  if (digits && !roundingStage(passage)) digits.sent = digitsLeft(sent, digits.intended);
  const isExact = digits && prepared.converter.id === "none";
  const verdict =
    sent &&
    (isExact
      ? answerVerbatim(sent, validateExactly(prepared, sent, digits.sent, prepared.options))
      : await hosted.call(sent));
  if (verdict?.accepted) {
    const { received } = verdict;
    if (digits && !isJavaScriptServer(prepared.converter)) digits.received = digits.sent;
    const changes = changesOf({ ...result, received }, "intended", "received");
    const { valid, issues } = changes.length > 0 ? validate(received, digits?.received) : judged;
    const outcome = changes.length > 0 ? "altered" : "delivered";
    result = { ...result, outcome, received, changes, receivedValid: valid, receivedIssues: issues };
  } else if (verdict) {
    result = { ...result, outcome: "rejected", refusal: { text: verdict.text, issues: verdict.issues } };
  }
  return { ...result, message: wordCall(prepared, result) };
}
