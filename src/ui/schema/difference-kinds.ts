import type { Difference, DifferenceKind } from "../../engine/diff/types.ts";
import type { DiffMark } from "../editor/types.ts";

interface Description {
  label: string;
  tone: DiffMark["tone"];
}

/** Worst first: the order in which the changes at one location are listed. */
const DIFFERENCE_KINDS: Record<DifferenceKind, Description> = {
  "type-lost": { label: "type lost", tone: "error" },
  narrowed: { label: "narrowed", tone: "error" },
  "required-added": { label: "now required", tone: "error" },
  "structure-erased": { label: "structure erased", tone: "warning" },
  widened: { label: "widened", tone: "warning" },
  "required-removed": { label: "now optional", tone: "warning" },
  undecided: { label: "cannot decide", tone: "info" },
  "description-lost": { label: "description lost", tone: "info" },
  "default-lost": { label: "default lost", tone: "info" },
  "type-gained": { label: "type added", tone: "ok" },
};
const RANKS = Object.keys(DIFFERENCE_KINDS);

export function worstFirst(differences: Difference[]): Difference[] {
  return differences.toSorted((a, b) => RANKS.indexOf(a.kind) - RANKS.indexOf(b.kind));
}

export function describeDifference({ kind, keyword }: Difference): Description {
  const description = DIFFERENCE_KINDS[kind];
  return kind === "description-lost" && keyword ? { ...description, label: `${keyword} lost` } : description;
}
