import type { Difference, DifferenceKind } from "../../diff/types.ts";
import { isWithin, valueAt } from "../../json/pointer.ts";
import { isObject, type JsonObject } from "../../json/value.ts";
import type { CallResult } from "../../pipeline/types.ts";
import { callWith, pointerOf, type ValuePosition } from "../../samples/positions.ts";
import { nearMissesAt } from "../../samples/probes.ts";
import { describeIssue, type Issue } from "../../schema/issue.ts";
import { ownFinding, type RuleId } from "../rules.ts";
import { type ToolUnderTest, witnessed } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";

/** In order of weight: of the kinds in one list, only the first at a position is reported. */
const LOOSER: readonly DifferenceKind[] = ["type-lost", "structure-erased", "required-removed", "widened"];
const STRICTER: readonly DifferenceKind[] = ["required-added", "narrowed"];
const UNPROVABLE: readonly DifferenceKind[] = ["description-lost", "default-lost", "undecided"];

/** For differences that no call was found to show. */
const RULE_FOR: Partial<Record<DifferenceKind, RuleId>> = {
  "required-removed": "conversion/widened",
  widened: "conversion/widened",
  "required-added": "conversion/narrowed",
  narrowed: "conversion/narrowed",
  "description-lost": "conversion/annotation-lost",
  "default-lost": "conversion/annotation-lost",
  undecided: "conversion/undecided",
};

/** No call can tell: each is an object, and none leaves the safe-integer range that zod's `.int()` publishes. */
export function isHarmless(
  published: JsonObject,
  { kind, path, afterPointer, keyword }: Difference,
): boolean {
  if (kind === "narrowed" && keyword === "type" && path.length === 0) return true;
  const schema = valueAt(published, afterPointer);
  const limit = isObject(schema) && keyword !== null ? schema[keyword] : undefined;
  return typeof limit === "number" && Math.abs(limit) === Number.MAX_SAFE_INTEGER;
}

/** What the differences between source and published say, beyond the calls that are `proved` to break. */
export async function differenceFindings(
  tested: ToolUnderTest,
  differences: Difference[],
  proved: Finding[],
): Promise<Finding[]> {
  const findings: Finding[] = [];
  const add = (rule: RuleId, { pointer, message }: Difference, more?: Partial<Finding>): void => {
    findings.push(ownFinding(rule, { tool: tested.tool.name, pointer, message, ...more }));
  };
  const unproved = differences.filter(({ kind }) => UNPROVABLE.includes(kind));

  for (const [position, difference] of firstAtEachPosition(tested, differences, STRICTER)) {
    if (!isExplained(position, difference, proved)) unproved.push(difference);
  }
  for (const [position, difference] of firstAtEachPosition(tested, differences, LOOSER)) {
    if (difference.kind === "type-lost") {
      add("conversion/type-lost", difference);
      continue;
    }
    const result = await acceptedInvalidCall(tested, position, difference);
    if (difference.kind === "structure-erased") {
      add("conversion/structure-erased", difference, result && witnessed(result));
    } else if (!result) {
      if (!isExplained(position, difference, proved)) unproved.push(difference);
    } else if (!result.receivedValid) {
      const issue = describeIssue(result.receivedIssues[0] as Issue);
      const message = `The handler gets a call that the source rejects: ${issue}.`;
      add("conversion/invalid-call-accepted", difference, { message, ...witnessed(result) });
    } else if (![...proved, ...findings].some(({ rule }) => rule === "conversion/undeclared-key-stripped")) {
      const message =
        "The server drops an undeclared key without telling the model, where the source rejects it.";
      add("conversion/undeclared-key-stripped", difference, { message, ...witnessed(result) });
    }
  }

  for (const difference of unproved) add(RULE_FOR[difference.kind] as RuleId, difference);
  return findings;
}

/** A call that breaks at this position, or around it, says more than the difference. */
function isExplained(position: ValuePosition, { pointer }: Difference, proved: Finding[]): boolean {
  const covers = (outer: string): boolean =>
    [pointerOf(position), pointer].some((own) => (outer === "" ? own === "" : isWithin(own, outer)));
  return proved.some((finding) => finding.severity === "error" && covers(finding.pointer));
}

function firstAtEachPosition(
  { positions }: ToolUnderTest,
  differences: Difference[],
  kinds: readonly DifferenceKind[],
): [ValuePosition, Difference][] {
  const found = new Map<number, [ValuePosition, Difference]>();
  for (const kind of kinds) {
    for (const difference of differences.filter((candidate) => candidate.kind === kind)) {
      const position = positions.along(difference.path, difference.pointer);
      if (!found.has(position.merged.id)) found.set(position.merged.id, [position, difference]);
    }
  }
  return [...found.values()];
}

/** An invalid call that reaches the handler as it is, or else one that only loses the key which made it invalid. */
async function acceptedInvalidCall(
  tested: ToolUnderTest,
  position: ValuePosition,
  { kind, keyword }: Difference,
): Promise<CallResult | undefined> {
  const leftOut = kind === "required-removed" ? callWith(position, undefined) : undefined;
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
