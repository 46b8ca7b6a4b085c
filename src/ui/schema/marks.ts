import type { Finding } from "../../engine/findings/types.ts";
import { joinPointer } from "../../engine/json/pointer.ts";
import { uniqueBy } from "../../engine/lists.ts";
import { adviceLabel, adviceText, shownChange } from "../../engine/report/advice.ts";
import type { DiffMark, LineAction, Marker } from "../editor/types.ts";
import { applyFinding } from "../fixes/apply.ts";
import { showDialog } from "../layout/dialogs.ts";
import { setFocus } from "../state/case-store.ts";
import { type LineRange, type PrintedJson, rangeOf } from "../widgets/print-json.ts";
import { problemKey } from "../widgets/Status.tsx";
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

const adviceFor = (finding: Finding): string => `${adviceLabel(finding)}: ${adviceText(finding)}`;

/** The note below the diff. For the problem that the verdict has named, it has only the advice. */
export function noteFor(finding: Finding, inVerdict?: Finding): Note {
  const { severity, message, pointer } = finding;
  const isNamed = inVerdict && problemKey(inVerdict) === problemKey(finding);
  const text = isNamed ? adviceFor(inVerdict) : `${message} ${adviceFor(finding)}`;
  return { tone: severity, label: severity, message: text, pointers: [pointer] };
}

export function markerFor(finding: Finding, source: PrintedJson): Marker {
  const severity = finding.severity === "error" ? "error" : "warning";
  const message = noteFor(finding).message.replaceAll("`", "");
  return { severity, message, line: rangeOf(source, finding.pointer).first };
}

/** A button for the first finding of each line that has a change. Only a safe fix is applied with no preview. */
export function fixButtons(findings: Finding[], source: PrintedJson): LineAction[] {
  const actions = findings.filter(shownChange).map((finding): LineAction => {
    const isSafe = finding.fix?.safety === "safe";
    return {
      line: rangeOf(source, finding.pointer).first,
      label: isSafe ? "Fix" : finding.fix ? "Fix…" : "Choose…",
      title: adviceFor(finding).replaceAll("`", ""),
      run() {
        setFocus(finding.pointer);
        if (isSafe) applyFinding(finding);
        else showDialog({ kind: "fix", finding });
      },
    };
  });
  return uniqueBy(actions, ({ line }) => String(line));
}
