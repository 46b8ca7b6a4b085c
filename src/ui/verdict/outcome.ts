import type { Certainty } from "../../engine/clients/types.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { isResult, type PayloadVerdict, type Results } from "../compute/results.ts";
import type { Tone } from "../widgets/Tone.tsx";

/** How good or bad an outcome is. Rejecting an invalid call is not an error. */
export function toneOf(verdict: PayloadVerdict): Tone {
  if (isResult(verdict))
    return verdict.outcome !== "delivered"
      ? "error"
      : verdict.returnedIssues.length > 0 || verdict.advice
        ? "warning"
        : "ok";
  const { outcome, intendedValid, changes } = verdict;
  if (outcome === "delivered") return intendedValid === false ? "warning" : "ok";
  if (outcome === "altered") return changes.every(({ kind }) => kind === "defaulted") ? "info" : "error";
  return intendedValid === false && outcome === "rejected" ? "neutral" : "error";
}

/** A problem that the client has with the tool, although this call or result was delivered. */
export function riskOf({
  analysis,
  toolIndex,
  call: { result },
}: Pick<Results, "analysis" | "toolIndex" | "call">): Finding | undefined {
  if (result?.outcome !== "delivered") return undefined;
  return analysis.byTool[toolIndex]?.find(
    ({ client, severity }) => client === result.client && severity !== "info",
  );
}

export const CERTAINTY_NOTES: Record<Certainty, string> = {
  observed: "The client is simulated. This behaviour has been observed in the real one.",
  inferred: "The client is simulated. This behaviour follows from evidence, but was not seen itself.",
  unknown: "The client is simulated. There is no firm evidence on what the real one does with this.",
};
