/** What changed for those who read a tool's results. */
import type { Tool } from "../../catalog/types.ts";
import { type JsonObject, jsonEqual } from "../../json/value.ts";
import { Merger } from "../../schema/merge/merger.ts";
import { subject } from "../wording.ts";
import { renamedKeys, reviewDescription, showValue } from "./arguments.ts";
import { type ChangeLog, placeOf } from "./changes.ts";
import { findGaps, type Gap, isMeant } from "./gaps.ts";

export function reviewResults(
  log: ChangeLog,
  { outputSchema: old }: Tool,
  { outputSchema: current }: Tool,
): void {
  if (jsonEqual(old, current)) return;
  const whole = { schema: "output", pointer: "" } as const;
  if (!old) log.adds("the tool now has an output schema", whole);
  else if (current) reviewFields(log, old, current);
  else
    log.breaks(
      "review/output-schema-dropped",
      "the output schema is gone, so nothing promises a structured result",
      whole,
    );
}

function reviewFields(log: ChangeLog, old: JsonObject, current: JsonObject): void {
  const [before, after] = [new Merger(old).root, new Merger(current).root];
  const { gaps: surprises } = findGaps(after, before);
  const { gaps: absences, pairs } = findGaps(before, after);
  const renames = renamedKeys(absences, surprises);
  const newNames = [...renames.values()].map(({ merged }) => merged);
  const nameOf = ({ sender: { path } }: Gap): string =>
    path.length > 0 ? `the result's ${subject(path)}` : "the result";
  const proof = (gap: Gap | undefined): JsonObject | null =>
    gap?.witness && isMeant(after, gap.witness) ? gap.witness : null;

  for (const gap of absences) {
    const place = placeOf("output", gap.sender);
    if (gap.kind === "key-unknown") {
      const successor = renames.get(gap);
      const change = successor ? `seems renamed to ${subject(successor.path.slice(-1))}` : "is gone";
      const missed = surprises.find(
        ({ kind, receiver }) => kind === "key-required" && receiver.merged === gap.sender.merged,
      );
      log.breaks("review/result-field-lost", `${nameOf(gap)} ${change}`, {
        ...place,
        witness: proof(missed),
      });
    } else if (gap.kind === "value-refused")
      log.touches(`${nameOf(gap)} can no longer be ${showValue(gap.value)}`, place);
    else if (gap.kind === "key-required" && gap.isListed)
      log.adds(`${nameOf(gap)} is now always there`, place);
  }
  for (const gap of surprises) {
    const details = { ...placeOf("output", gap.receiver), witness: proof(gap) };
    if (gap.kind === "value-refused") {
      log.breaks(
        "review/result-widened",
        `${nameOf(gap)} may now be ${showValue(gap.value)}, which it could not before`,
        details,
      );
    } else if (gap.kind === "key-required") {
      if (gap.isListed) log.breaks("review/result-field-lost", `${nameOf(gap)} may now be missing`, details);
    } else if (gap.kind === "key-unknown" && !newNames.includes(gap.sender.merged))
      log.adds(`${nameOf(gap)} is new`, placeOf("output", gap.sender));
  }
  for (const pair of pairs) reviewDescription(log, "output", pair);
}
