import type { Certainty } from "../../engine/clients/types.ts";
import type { CallResult } from "../../engine/pipeline/types.ts";
import type { Tone } from "../widgets/Tone.tsx";

/** An outcome is a fact; this is the judgement. Refusing an invalid call is no fault. */
export function toneOf({ outcome, intendedValid, changes }: CallResult): Tone {
  if (outcome === "delivered") return intendedValid === false ? "warning" : "ok";
  if (outcome === "altered") return changes.every(({ kind }) => kind === "defaulted") ? "info" : "error";
  return intendedValid === false && outcome === "rejected" ? "neutral" : "error";
}

export const CERTAINTY_NOTES: Record<Certainty, string> = {
  observed: "The client is simulated. This behaviour has been observed in the real one.",
  inferred: "The client is simulated. This behaviour follows from evidence, but was not seen itself.",
  unknown: "The client is simulated. There is no firm evidence on what the real one does with this call.",
};
