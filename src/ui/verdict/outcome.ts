import type { Certainty } from "../../engine/clients/types.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { isResult, type PayloadVerdict, type Results } from "../compute/results.ts";
import type { Tone } from "../widgets/Tone.tsx";

/** An outcome is a fact; this is the judgement. Rejecting an invalid call is no fault. */
export function toneOf(followed: PayloadVerdict): Tone {
  if (isResult(followed))
    return followed.outcome === "blocked"
      ? "error"
      : followed.returnedIssues.length > 0 || followed.advice
        ? "warning"
        : "ok";
  const { outcome, intendedValid, changes } = followed;
  if (outcome === "delivered") return intendedValid === false ? "warning" : "ok";
  if (outcome === "altered") return changes.every(({ kind }) => kind === "defaulted") ? "info" : "error";
  return intendedValid === false && outcome === "rejected" ? "neutral" : "error";
}

/** What a client may do to a tool, though no rule of it struck this call or result. */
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
