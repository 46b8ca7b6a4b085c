import { pythonServerOf } from "../catalog/python-server.ts";
import type { ClientId } from "../clients/ids.ts";
import { sendCall } from "../clients/send.ts";
import type { Blocker } from "../clients/types.ts";
import { answerVerbatim } from "../hosts/converters/none.ts";
import { type Digits, largeNumbers } from "../json/digits.ts";
import type { JsonObject } from "../json/value.ts";
import type { Verdict } from "../schema/validator.ts";
import { changesOf } from "./changes.ts";
import { digitsLeft, isJavaScriptServer, roundingStage, validateExactly } from "./exact.ts";
import type { CallResult, PreparedTool } from "./types.ts";
import { describeBlocker, describeCall, describeConversionFailure } from "./wording.ts";

/**
 * Follows one call from the model to the handler. `blocker` is an error in another tool, for which this
 * client loses the whole server or request. `written` has the digits of a call that was given as text.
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
  const validate = (call: JsonObject, own?: Digits): Verdict =>
    own ? validateExactly(prepared, call, own) : prepared.validate(call);
  const validity = validate(intended, digits?.intended);
  const blocked: CallResult = {
    client,
    outcome: "blocked",
    certainty: "observed",
    intended,
    sent: null,
    received: null,
    intendedValid: validity.valid,
    receivedValid: null,
    message: "",
    intendedIssues: validity.issues,
    receivedIssues: [],
    rejection: null,
    changes: [],
    firings: [],
    ...(digits && { digits }),
  };

  const { hosted } = prepared;
  const routed = await prepared.routedToolFor(client);
  if (!hosted || !routed) return { ...blocked, message: describeConversionFailure(prepared) };
  const { view } = routed;
  const blocking = view.blockedBy ?? blocker?.firing;
  if (blocking) {
    const message = blocker && !view.blockedBy ? describeBlocker(blocker) : blocking.message;
    return { ...blocked, certainty: blocking.rule.certainty, firings: [blocking], message };
  }

  const { sent, firings, certainty } = sendCall(routed, intended);
  let result: CallResult = { ...blocked, sent, firings, certainty };
  if (digits && !roundingStage(routed)) digits.sent = digitsLeft(sent, digits.intended);
  const isExact = digits && prepared.converter.id === "none";
  const python = !isJavaScriptServer(prepared.converter) && pythonServerOf(hosted.published);
  let args = sent;
  if (sent && python)
    args = (await import("./python-coercion.ts")).coerceArguments(sent, hosted.published.inputSchema, python);
  const verdict =
    args &&
    (isExact
      ? answerVerbatim(args, validateExactly(prepared, args, digits.sent, prepared.options))
      : await hosted.call(args));
  if (verdict?.accepted) {
    const { received } = verdict;
    if (digits && !isJavaScriptServer(prepared.converter)) digits.received = digits.sent;
    const changes = changesOf({ ...result, received }, "intended", "received");
    const { valid, issues } = changes.length > 0 ? validate(received, digits?.received) : validity;
    const outcome = changes.length > 0 ? "altered" : "delivered";
    result = { ...result, outcome, received, changes, receivedValid: valid, receivedIssues: issues };
  } else if (verdict) {
    result = { ...result, outcome: "rejected", rejection: { text: verdict.text, issues: verdict.issues } };
  }
  return { ...result, message: describeCall(prepared, result) };
}
