import picocolors from "picocolors";
import { clientLabel } from "../clients/ids.ts";
import { stringifyExact } from "../json/digits.ts";
import { jsonEqual } from "../json/value.ts";
import type { CallResult, ResultVerdict } from "../pipeline/types.ts";
import { inertLine } from "./plain-text.ts";

type Ending = Pick<CallResult, "outcome" | "certainty">;

const isUnconfirmed = ({ outcome, certainty }: Ending): boolean =>
  outcome === "delivered" && certainty === "unknown";
const outcomeLabel = (ending: Ending): string =>
  ending.outcome + (isUnconfirmed(ending) ? " (assumed: no evidence either way)" : "");

/** The verdict on a call, then its four steps, for a terminal. */
export function callText(result: CallResult, color: boolean): string {
  const { bold, dim, green, yellow, red } = picocolors.createColors(color);
  const { outcome, received, rejection } = result;
  const paint = {
    delivered: isUnconfirmed(result) ? yellow : green,
    altered: yellow,
    rejected: red,
    blocked: red,
  }[outcome];
  const json = (step: "intended" | "sent" | "received"): string =>
    result[step] ? inertLine(stringifyExact(result[step], result.digits?.[step])) : "nothing";
  const verdict = (valid: boolean | null): string =>
    dim(valid === null ? "(no verdict)" : valid ? "(valid)" : "(invalid)");
  const server = rejection
    ? `rejected: ${inertLine(rejection.text.replace(/\s*\n\s*/g, " "))}`
    : received
      ? "passed it"
      : "was not reached";
  return [
    `${paint(bold(outcomeLabel(result)))} ${inertLine(result.message)}`,
    "",
    `  Model wrote  ${json("intended")} ${verdict(result.intendedValid)}`,
    `  Client sent  ${json("sent")} ${dim(`(${clientLabel(result.client)}, simulated: ${result.certainty})`)}`,
    `  Server       ${server}`,
    `  Handler got  ${json("received")}${received ? ` ${verdict(result.receivedValid)}` : ""}`,
    "",
  ].join("\n");
}

/** The verdict on a result, then its steps. */
export function resultText(verdict: ResultVerdict, color: boolean): string {
  const { bold, dim, green, yellow, red } = picocolors.createColors(color);
  const { outcome, advice, returnedIssues, digits } = verdict;
  const json = (step: "returned" | "sent" | "given"): string =>
    verdict[step] === null ? "nothing" : inertLine(stringifyExact(verdict[step], digits?.[step]));
  const isSame = jsonEqual(verdict.sent, verdict.returned) && jsonEqual(digits?.sent, digits?.returned);
  const paint =
    outcome === "blocked"
      ? red
      : advice || returnedIssues.length > 0 || isUnconfirmed(verdict)
        ? yellow
        : green;
  return [
    `${paint(bold(`result ${outcomeLabel(verdict)}`))} ${inertLine(verdict.message)}`,
    "",
    `  Handler gave ${json("returned")}`,
    `  Server sent  ${isSame ? "the same" : json("sent")}`,
    `  Model got    ${json("given")} ${dim(`(${clientLabel(verdict.client)}, simulated: ${verdict.certainty})`)}`,
    ...(advice ? ["", inertLine(advice)] : []),
    "",
  ].join("\n");
}
