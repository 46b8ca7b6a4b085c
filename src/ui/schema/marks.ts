import { joinPointer } from "../../engine/json/pointer.ts";
import type { DiffMark } from "../editor/types.ts";
import { type LineRange, type PrintedJson, rangeOf } from "../widgets/print-json.ts";
import type { Change, Note } from "./changes.ts";

/** Each change with its lines, in reading order. A line has only the callout of its worst change. */
export function markChanges(changes: Change[], before: PrintedJson, after: PrintedJson): (DiffMark & Note)[] {
  const calledOut = new Set<number>();
  return changes
    .map((change) => {
      const { kind, pointer, afterPointer, keyword, branches = [], label } = change;
      const narrowTo = kind === "type-lost" ? null : keyword;
      const lines = linesOf(after, afterPointer, narrowTo);
      const callout = calledOut.has(lines.first) ? undefined : label;
      calledOut.add(lines.first);
      const [side, printed] = kind === "narrowed" ? ["before", before] : ["after", after];
      return {
        ...change,
        before: linesOf(before, pointer, narrowTo),
        after: lines,
        branches: { [side]: branches.map((branch) => rangeOf(printed, branch)) },
        callout,
      };
    })
    .sort((a, b) => a.before.first - b.before.first);
}

/** The lines of the keyword if it has its own, or else the first line of the subschema. */
function linesOf(printed: PrintedJson, pointer: string, keyword: string | null): LineRange {
  const whole = rangeOf(printed, pointer);
  if (keyword === null) return whole;
  return printed.ranges.get(joinPointer(pointer, keyword)) ?? { first: whole.first, last: whole.first };
}
