import type { Difference, DifferenceKind } from "../../diff/types.ts";
import { isWithin, valueAt } from "../../json/pointer.ts";
import { getChild, type JsonObject } from "../../json/value.ts";
import { uniqueBy } from "../../lists.ts";
import type { CallResult } from "../../pipeline/types.ts";
import { POINT } from "../../rules/common-examples.ts";
import { arg, convertedBy, NUMBER, STRING } from "../../rules/examples.ts";
import { defineRule, type Rule } from "../../rules/rule.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { nearMissesAt } from "../../samples/probes.ts";
import { describeIssue, type Issue } from "../../schema/issue.ts";
import type { ToolUnderTest } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";
import { undeclaredKeyStripped } from "./broken-calls.ts";

const typeLost = defineRule({
  id: "conversion/type-lost",
  cause: "type-lost",
  harm: "model-told-less",
  severity: "warning",
  title: "A type hint is lost",
  advice: "Convert to a typed zod schema, or add the type with `.meta({ type })`.",
  examples: convertedBy("opaque", arg(POINT)),
});

const structureErased = defineRule({
  id: "conversion/structure-erased",
  cause: "structure-lost",
  harm: "model-told-less",
  severity: "warning",
  title: "A value's structure is erased",
  advice: "Convert the keys, items and branches too, or publish them with `.meta()`.",
  examples: convertedBy("loose-object", arg(POINT)),
});

const invalidCallAccepted = defineRule({
  id: "conversion/invalid-call-accepted",
  cause: "converter-looser",
  harm: "model-told-less",
  severity: "warning",
  title: "An invalid call reaches the handler",
  advice: "Carry the constraint over to zod, or check the arguments again in the handler.",
  examples: convertedBy("opaque", arg({ ...NUMBER, multipleOf: 5 })),
});

const narrowed = defineRule({
  id: "conversion/narrowed",
  cause: "converter-stricter",
  harm: "model-misled",
  title: "The published schema is stricter than the source",
  advice: "Check that the added constraint is meant: the model will keep to it.",
  examples: convertedBy("zod", arg({ ...STRING, format: "uuid" })),
});

const widened = defineRule({
  id: "conversion/widened",
  cause: "converter-looser",
  harm: "model-told-less",
  title: "The published schema is looser than the source",
  advice: "Publish the constraint with `.meta()`, so that the model can keep to it.",
  examples: convertedBy("opaque", arg({ ...STRING, not: { const: "a" } })),
});

const annotationLost = defineRule({
  id: "conversion/annotation-lost",
  cause: "annotation-lost",
  harm: "model-told-less",
  title: "A description or default is not published",
  advice: "Carry it over with `.describe()` or `.meta()`.",
  examples: convertedBy("opaque", arg({ ...NUMBER, default: 10 })),
});

const undecided = defineRule({
  id: "conversion/undecided",
  cause: "unchecked",
  harm: "not-checked",
  title: "Two schemas could not be compared",
  advice: "Read the diff at this location, and try your own calls.",
  examples: convertedBy("zod", arg({ oneOf: [NUMBER, { type: "integer" }] })),
});

const ANNOTATIONS: readonly DifferenceKind[] = ["description-lost", "default-lost"];
/** Kinds of difference, most important first. For each argument, only the first match in a list is reported. */
const LOOSER: readonly DifferenceKind[] = ["type-lost", "structure-erased", "required-removed", "widened"];
const STRICTER: readonly DifferenceKind[] = ["required-added", "narrowed"];

/** True for a difference that no real call can hit: a root limited to objects, or zod's safe-integer bounds. */
export function isHarmless(published: JsonObject, difference: Difference): boolean {
  const { kind, path, afterPointer, keyword } = difference;
  if (kind !== "narrowed" || keyword === null) return false;
  if (keyword === "type") return path.length === 0;
  const limit = getChild(valueAt(published, afterPointer), keyword);
  return typeof limit === "number" && Math.abs(limit) === Number.MAX_SAFE_INTEGER;
}

/** Findings for how the published schema differs. A narrowing or widening that `confirmed` explains is left out. */
export async function differenceFindings(
  tested: ToolUnderTest,
  differences: Difference[],
  confirmed: Finding[],
): Promise<Finding[]> {
  const findings: Finding[] = [];
  const add = (rule: Rule, { pointer, message }: Difference, example?: CallResult): void => {
    findings.push(tested.finding(rule, { pointer, message }, example));
  };
  for (const difference of differences) {
    if (difference.kind === "undecided") add(undecided, difference);
    if (ANNOTATIONS.includes(difference.kind)) add(annotationLost, difference);
  }
  for (const [position, difference] of firstAtEachPosition(tested, differences, STRICTER)) {
    if (!isExplained(position, difference, confirmed)) add(narrowed, difference);
  }
  for (const [position, difference] of firstAtEachPosition(tested, differences, LOOSER)) {
    if (difference.kind === "type-lost") {
      add(typeLost, difference);
      continue;
    }
    const result = await acceptedInvalidCall(tested, position, difference);
    if (difference.kind === "structure-erased") {
      add(structureErased, difference, result);
    } else if (!result) {
      if (!isExplained(position, difference, confirmed)) add(widened, difference);
    } else if (!result.receivedValid) {
      const issue = describeIssue(result.receivedIssues[0] as Issue);
      const message = `The handler gets a call that the source rejects: ${issue}.`;
      add(invalidCallAccepted, { ...difference, message }, result);
    } else if (![...confirmed, ...findings].some(({ rule }) => rule === undeclaredKeyStripped.id)) {
      const message =
        "The server drops an undeclared key without telling the model, where the source rejects it.";
      add(undeclaredKeyStripped, { ...difference, message }, result);
    }
  }
  return findings;
}

/** A confirmed error at or above this position makes the difference redundant. */
function isExplained(position: ValuePosition, { pointer }: Difference, confirmed: Finding[]): boolean {
  const covers = (outer: string): boolean =>
    [position.pointer, pointer].some((own) => (outer === "" ? own === "" : isWithin(own, outer)));
  return confirmed.some((finding) => finding.severity === "error" && covers(finding.pointer));
}

function firstAtEachPosition(
  { positions }: ToolUnderTest,
  differences: Difference[],
  kinds: readonly DifferenceKind[],
): [ValuePosition, Difference][] {
  const located = kinds
    .flatMap((kind) => differences.filter((each) => each.kind === kind))
    .map((each): [ValuePosition, Difference] => [positions.along(each.path, each.pointer), each]);
  return uniqueBy(located, ([{ merged }]) => merged);
}

/** Finds an invalid call that reaches the handler unchanged, or else one that only loses its invalid key. */
async function acceptedInvalidCall(
  tested: ToolUnderTest,
  position: ValuePosition,
  { kind, keyword }: Difference,
): Promise<CallResult | undefined> {
  const leftOut = kind === "required-removed" ? position.callWith(undefined) : undefined;
  let stripped: CallResult | undefined;
  for (const call of leftOut ? [leftOut] : nearMissesAt(position, keyword)) {
    if (tested.isMeantToPass(call)) continue;
    const result = await tested.run(call);
    if (result.intendedValid !== false) continue;
    if (result.receivedValid === false) return result;
    if (result.receivedValid && result.changes.some((change) => change.kind === "stripped"))
      stripped ??= result;
  }
  return kind === "widened" ? stripped : undefined;
}
