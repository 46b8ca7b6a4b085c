import picocolors from "picocolors";
import { clientLabel } from "../clients/ids.ts";
import { stringifyExact } from "../json/digits.ts";
import { describeIssues, STEP_TITLES, stepsOf, toneOf } from "../pipeline/steps.ts";
import type { CallResult, ResultVerdict } from "../pipeline/types.ts";
import { inertLine } from "./plain-text.ts";

/** The verdict on a call or a result, then its four steps, for a terminal. */
export function callText(verdict: CallResult | ResultVerdict, isServerReal: boolean, color: boolean): string {
  const { bold, dim, green, yellow, red } = picocolors.createColors(color);
  const { outcome, certainty, client, message } = verdict;
  const isResult = "returned" in verdict;
  const paint = { ok: green, error: red, warning: yellow, info: yellow, neutral: yellow }[toneOf(verdict)];
  const assumed =
    outcome === "delivered" && certainty === "unknown" ? " (assumed: no evidence either way)" : "";
  const titles = STEP_TITLES[isResult ? "result" : "call"];
  const width = Math.max(...titles.map(({ length }) => length));
  const steps = stepsOf(verdict, isServerReal).map(({ status, json, error, text, issues }, index) => {
    const title = titles[index] ?? "";
    const detail = json
      ? stringifyExact(json.value, json.digits)
      : (error || text)?.replace(/\s*\n\s*/g, " ");
    // The verdict's message already says why the first step is invalid.
    const note = title.startsWith("Client")
      ? `(${clientLabel(client)}, simulated: ${certainty})`
      : describeIssues(index > 0 ? issues : []);
    return `  ${title.padEnd(width)}  ${status}${detail ? `: ${inertLine(detail)}` : ""}${note && ` ${dim(inertLine(note))}`}`;
  });
  const advice = isResult && verdict.advice ? ["", inertLine(verdict.advice)] : [];
  const label = `${isResult ? "result " : ""}${outcome}${assumed}`;
  return [`${paint(bold(label))} ${inertLine(message)}`, "", ...steps, ...advice, ""].join("\n");
}
