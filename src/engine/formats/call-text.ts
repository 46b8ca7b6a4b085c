import picocolors from "picocolors";
import { CLIENT_LABELS } from "../clients/ids.ts";
import { stringifyExact } from "../json/digits.ts";
import { type Json, jsonEqual } from "../json/value.ts";
import type { CallResult, ResultVerdict } from "../pipeline/types.ts";
import { inertLine } from "./plain-text.ts";

/** The verdict on a call, then its four steps, for a terminal. */
export function callText(result: CallResult, color: boolean): string {
  const { bold, dim, green, yellow, red } = picocolors.createColors(color);
  const { outcome, received, refusal } = result;
  const paint = { delivered: green, altered: yellow, rejected: red, blocked: red }[outcome];
  const json = (step: "intended" | "sent" | "received"): string =>
    result[step] ? inertLine(stringifyExact(result[step], result.digits?.[step])) : "nothing";
  const verdict = (valid: boolean | null): string =>
    dim(valid === null ? "(no verdict)" : valid ? "(valid)" : "(invalid)");
  const server = refusal
    ? `refused: ${inertLine(refusal.text.replace(/\s*\n\s*/g, " "))}`
    : received
      ? "passed it"
      : "was not reached";
  return [
    `${paint(bold(outcome))} ${inertLine(result.message)}`,
    "",
    `  Model wrote  ${json("intended")} ${verdict(result.intendedValid)}`,
    `  Client sent  ${json("sent")} ${dim(`(${CLIENT_LABELS[result.client]}, simulated: ${result.certainty})`)}`,
    `  Server       ${server}`,
    `  Handler got  ${json("received")}${received ? ` ${verdict(result.receivedValid)}` : ""}`,
    "",
  ].join("\n");
}

/** The verdict on a result, then its steps. */
export function resultText(verdict: ResultVerdict, color: boolean): string {
  const { bold, dim, green, red } = picocolors.createColors(color);
  const { outcome, returned, sent, given, advice } = verdict;
  return [
    `${(outcome === "delivered" ? green : red)(bold(`result ${outcome}`))} ${inertLine(verdict.message)}`,
    "",
    `  Handler gave ${jsonLine(returned)}`,
    `  Server sent  ${jsonEqual(sent, returned) ? "the same" : jsonLine(sent)}`,
    `  Model got    ${jsonLine(given)} ${dim(`(${CLIENT_LABELS[verdict.client]}, simulated: ${verdict.certainty})`)}`,
    ...(advice ? ["", inertLine(advice)] : []),
    "",
  ].join("\n");
}

function jsonLine(value: Json): string {
  return value === null ? "nothing" : inertLine(JSON.stringify(value));
}
