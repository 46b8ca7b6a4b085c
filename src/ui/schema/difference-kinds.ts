import type { DifferenceKind } from "../../engine/diff/types.ts";
import type { DiffMark } from "../editor/types.ts";

/** Worst first: the order in which changes at one place are told. */
export const DIFFERENCE_KINDS: Record<DifferenceKind, { label: string; tone: DiffMark["tone"] }> = {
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
