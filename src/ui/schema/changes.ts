import { useCallback } from "react";
import type { ClientId } from "../../engine/clients/ids.ts";
import type { Difference, DifferenceKind } from "../../engine/diff/types.ts";
import { isWithin, joinPointer } from "../../engine/json/pointer.ts";
import { useResults } from "../compute/results.ts";
import type { DiffMark } from "../editor/types.ts";
import { useSelection } from "../state/case-store.ts";

/** A change or a problem, as the page describes it. */
export interface Note extends Pick<DiffMark, "tone" | "message"> {
  label: string;
  /** Its location in the first schema. A second one is where its definition is used. */
  pointers: string[];
}

export type Change = Difference & Note;
export type DescribeChanges = (differences: Difference[], clients?: ClientId[]) => Change[];

/** Worst first: the order in which the changes at one location are listed. */
const DIFFERENCE_KINDS: Record<DifferenceKind, Pick<Note, "label" | "tone">> = {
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

export function labelOf({ kind, keyword }: Difference): string {
  return kind === "description-lost" && keyword ? `${keyword} lost` : DIFFERENCE_KINDS[kind].label;
}

/** Describes changes to the selected tool, worst first. One is red only where a client has an error, as the verdict is. */
export function useDescribeChanges(): DescribeChanges {
  const { analysis, toolIndex } = useResults("analysis", "toolIndex");
  const { client: selected, direction } = useSelection("client", "direction");
  const findings = analysis.byTool[toolIndex];
  return useCallback(
    (differences, clients = [selected]) => {
      const errors = findings
        ?.filter(({ severity, schema }) => severity === "error" && schema === direction)
        .filter(({ client }) => !client || clients.includes(client));
      const hasError = (at: string): boolean =>
        !errors || errors.some(({ pointer }) => isWithin(pointer, at) || isWithin(at, pointer));
      return differences
        .toSorted((a, b) => RANKS.indexOf(a.kind) - RANKS.indexOf(b.kind))
        .map((each) => {
          const pointers = [
            each.pointer,
            joinPointer("", ...each.path.flatMap((key) => ["properties", key])),
          ];
          const { tone } = DIFFERENCE_KINDS[each.kind];
          const isMild = tone === "error" && !pointers.some(hasError);
          return { ...each, pointers, label: labelOf(each), tone: isMild ? "warning" : tone };
        });
    },
    [findings, selected, direction],
  );
}
