/** What changed for those who read a tool's results. */

import { type JsonObject, jsonEqual } from "../../json/value.ts";
import { POINT } from "../../rules/common-examples.ts";
import { NUMBER, object, output, releases, STRING, tool } from "../../rules/examples.ts";
import { defineRule } from "../../rules/rule.ts";
import { PositionIndex } from "../../samples/position-index.ts";
import { subject } from "../wording.ts";
import { exampleOf, renamedKeys, reviewAnnotations, showValue } from "./arguments.ts";
import { type ChangeLog, locationOf } from "./change-log.ts";
import type { Gap } from "./gaps.ts";
import { compareSchemas, reportUndecided } from "./narrowings.ts";

const outputSchemaDropped = defineRule({
  id: "review/output-schema-dropped",
  cause: "changed-result",
  harm: "call-broken",
  title: "The output schema is gone",
  advice: "Keep `outputSchema` and `structuredContent`, or announce the change to the tool's callers.",
  examples: releases(output(POINT), tool(), output(object({ x: NUMBER, y: NUMBER }))),
});

const resultFieldLost = defineRule({
  id: "review/result-field-lost",
  cause: "changed-result",
  harm: "call-broken",
  title: "A result's field is gone, or no longer certain",
  advice: "Keep returning the field, or announce the change to the tool's callers.",
  examples: releases(output(POINT), output(object({ y: STRING })), output(object({ x: NUMBER, y: STRING }))),
});

const resultWidened = defineRule({
  id: "review/result-widened",
  cause: "changed-result",
  harm: "call-broken",
  title: "A result may hold a value that it could not before",
  advice: "Return the new value in a new field, or announce the change to the tool's callers.",
  examples: releases(
    output(POINT),
    output(object({ x: { type: ["number", "null"] } })),
    output(object({ x: { type: "integer" } })),
  ),
});

export async function reviewResults(log: ChangeLog, old?: JsonObject, current?: JsonObject): Promise<void> {
  if (jsonEqual(old, current)) return;
  const whole = { schema: "output", pointer: "" } as const;
  if (!old) return log.minor("the tool now has an output schema", whole);
  const gone = "the output schema is gone, so nothing promises a structured result";
  if (!current) return log.report(outputSchemaDropped, "", gone, whole);

  const [before, after] = [new PositionIndex(old), new PositionIndex(current)];
  const { gaps: widenings, undecided } = await compareSchemas(after, before);
  const { gaps: narrowings, pairs } = await compareSchemas(before, after);
  const renames = renamedKeys(narrowings, widenings);
  const newNames = [...renames.values()].map(({ merged }) => merged);
  const nameOf = ({ sender: { path } }: Gap): string =>
    path.length > 0 ? `the result's ${subject(path)}` : "the result";

  for (const gap of narrowings) {
    const location = locationOf("output", gap.sender);
    if (gap.kind === "key-unknown") {
      const renamed = renames.get(gap);
      const change = renamed ? `seems renamed to ${subject(renamed.path.slice(-1))}` : "is gone";
      const missed = widenings.find(
        ({ kind, receiver }) => kind === "key-required" && receiver.merged === gap.sender.merged,
      );
      log.report(resultFieldLost, nameOf(gap), change, {
        ...location,
        witness: missed ? exampleOf(missed.sender, missed.witness) : null,
      });
    } else if (gap.kind === "value-rejected")
      log.patch(`${nameOf(gap)} can no longer be ${showValue(gap.value)}`, location);
    else if (gap.kind === "key-required" && gap.isListed)
      log.minor(`${nameOf(gap)} is now always there`, location);
  }
  for (const gap of widenings) {
    const details = { ...locationOf("output", gap.receiver), witness: exampleOf(gap.sender, gap.witness) };
    if (gap.kind === "value-rejected") {
      const predicate = `may now be ${showValue(gap.value)}, which it could not before`;
      log.report(resultWidened, nameOf(gap), predicate, details);
    } else if (gap.kind === "key-required") {
      const isGone = narrowings.some(
        ({ kind, sender }) => kind === "key-unknown" && sender.merged === gap.receiver.merged,
      );
      if (!isGone) log.report(resultFieldLost, nameOf(gap), "may now be missing", details);
    } else if (gap.kind === "key-unknown" && !newNames.includes(gap.sender.merged))
      log.minor(`${nameOf(gap)} is new`, locationOf("output", gap.sender));
  }
  for (const change of undecided) reportUndecided(log, "output", change);
  for (const pair of pairs) reviewAnnotations(log, "output", pair);
}
