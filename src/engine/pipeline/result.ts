import { type ClientId, clientLabel } from "../clients/ids.ts";
import { isInterim } from "../clients/sdk/results.ts";
import { giveResult } from "../clients/send.ts";
import type { Blocker, Firing } from "../clients/types.ts";
import { type Digits, largeNumbers } from "../json/digits.ts";
import { joinPointer } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import { describeIssue, type Issue } from "../schema/issue.ts";
import { createValidator } from "../schema/validator.ts";
import { sentence } from "../text.ts";
import { digitsLeft, isJavaScriptServer, roundingStage } from "./exact.ts";
import { mismatchAdvice } from "./mismatch-advice.ts";
import type { PreparedTool, ResultVerdict } from "./types.ts";
import { describeBlocker, describeConversionFailure, describeRounding } from "./wording.ts";

/** Follows a tool's result from the handler to the model. `written` has the exact text of its large numbers. */
export async function runResult(
  prepared: PreparedTool,
  client: ClientId,
  returned: JsonObject,
  blocker?: Blocker,
  written: Digits = {},
): Promise<ResultVerdict> {
  const verdict = await followResult(prepared, client, returned, blocker);
  if (Object.keys(written).length === 0) return verdict;
  const routed = await prepared.routedToolFor(client);
  const isServerRounding = isJavaScriptServer(prepared.converter);
  const rounder = isServerRounding ? "the server" : routed && roundingStage(routed)?.label;
  const sent = isServerRounding ? {} : digitsLeft(verdict.sent, written);
  const digits = { returned: written, sent, given: rounder ? {} : digitsLeft(verdict.given, sent) };
  // Search the text, since clients give the model either the text blocks or `structuredContent` as text.
  const givenText = JSON.stringify(verdict.given);
  const shown = largeNumbers(returned).find(
    ({ path, value }) => written[joinPointer("", ...path)] && givenText.includes(String(value)),
  );
  if (verdict.outcome !== "delivered" || !rounder || !shown) return { ...verdict, digits };
  const message = `${verdict.message} But ${rounder} ${describeRounding(written, shown)}.`;
  return { ...verdict, digits, message, advice: "Return it as a string." };
}

/** `blocker` is an error elsewhere in the catalog that makes the client lose all tools, including this one. */
async function followResult(
  prepared: PreparedTool,
  client: ClientId,
  returned: JsonObject,
  blocker?: Blocker,
): Promise<ResultVerdict> {
  const blocked: ResultVerdict = {
    client,
    outcome: "blocked",
    stage: "server",
    certainty: "observed",
    message: "",
    advice: null,
    returned,
    returnedIssues: checkOutput(prepared, returned).issues,
    sent: null,
    given: null,
    rejectedBy: null,
    lostBy: null,
    thrown: "",
  };
  const routed = await prepared.routedToolFor(client);
  if (!routed) return { ...blocked, message: describeConversionFailure(prepared) };
  const blockedBy = async (firing: Firing): Promise<ResultVerdict> => {
    const { stage, rule, message } = firing;
    // Imported lazily, so that the page's first download does not include the causes.
    const { adviceOf } = await import("../causes/index.ts");
    const advice = mismatchAdvice(firing.mismatches?.[0]?.keyword) ?? adviceOf(rule);
    return { ...blocked, stage, certainty: rule.certainty, message, advice, rejectedBy: firing };
  };
  if (routed.view.blockedBy) return blockedBy(routed.view.blockedBy);
  if (blocker) return { ...(await blockedBy(blocker.firing)), message: describeBlocker(blocker) };

  const answer = await prepared.hosted?.answer?.(returned);
  const { sent, rejection } = answer ?? { sent: returned, rejection: null };
  const passed = sent && (await giveResult(routed, sent));
  if (!passed || rejection !== null) {
    const thrown = rejection ?? "";
    const wording = describeServerRejection(prepared, returned, thrown);
    return { ...blocked, ...wording, sent, given: passed?.given ?? null, thrown };
  }
  const { given, rejectedBy, lostBy, thrown, certainty } = passed;
  if (rejectedBy) return { ...(await blockedBy(rejectedBy)), certainty, sent, given, thrown };
  const error = lostBy && checkOutput(prepared, sent).error;
  if (lostBy)
    return {
      ...(await blockedBy(lostBy)),
      message: lostBy.message + (error ? ` The output schema also rejects the result: ${error}.` : ""),
      outcome: "altered",
      rejectedBy: null,
      lostBy,
      certainty,
      sent,
      given,
    };
  const arrived = { ...blocked, stage: null, certainty, sent, given };
  const stray = (await import("../clients/steps/answer.ts")).strayAnswer(sent, given);
  if (stray) return { ...arrived, outcome: "altered", ...stray };
  const message = `${describeDelivery(prepared, client, sent)} ${passed.caveat}`.trim();
  return { ...arrived, outcome: "delivered", message };
}

/** Why the output schema, as the author wrote it, rejects a result: in words, and as issues from the result's root. */
export function checkOutput({ tool }: PreparedTool, result: JsonObject): { error?: string; issues: Issue[] } {
  const { structuredContent, isError } = result;
  const path = ["structuredContent"];
  if (!tool.outputSchema || isError || isInterim(result)) return { issues: [] };
  if (structuredContent === undefined)
    return { error: "it has no `structuredContent`", issues: [{ path, message: "is missing" }] };
  const { valid, issues } = createValidator(tool.outputSchema)(structuredContent);
  const error = valid === false && issues[0] ? describeIssue(issues[0]) : undefined;
  return { error, issues: issues.map((issue) => ({ ...issue, path: [...path, ...issue.path] })) };
}

function describeServerRejection(
  prepared: PreparedTool,
  returned: JsonObject,
  rejection: string,
): Pick<ResultVerdict, "message" | "advice"> {
  const { error } = checkOutput(prepared, returned);
  if (error) {
    return {
      message: `The server sends an error in place of the result, which the source schema rejects too: ${error}.`,
      advice: "Make the handler return what the output schema says, or change that schema.",
    };
  }
  return {
    message: sentence(`The server sends an error in place of the result: ${rejection.replace(/\s+/g, " ")}`),
    advice: "If the result is right, register the tool with a zod schema that takes it.",
  };
}

function describeDelivery(prepared: PreparedTool, client: ClientId, sent: JsonObject): string {
  if (isInterim(sent)) return "The result reaches the client, and asks it for more input.";
  const { error } = checkOutput(prepared, sent);
  if (error)
    return `${clientLabel(client)} lets the result through, but the output schema rejects it: ${error}.`;
  return sent.isError
    ? "The result reaches the model, and reports an error."
    : "The result reaches the model.";
}
