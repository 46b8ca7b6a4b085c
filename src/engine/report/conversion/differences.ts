import type { Difference, DifferenceKind } from "../../diff/types.ts";
import { isWithin, valueAt } from "../../json/pointer.ts";
import { isObject, type JsonObject } from "../../json/value.ts";
import type { CallResult } from "../../pipeline/types.ts";
import { type Place, pointerOf } from "../../samples/places.ts";
import { describeIssue, type Issue } from "../../schema/validator.ts";
import { type Inquiry, witnessed } from "../inquiry.ts";
import { ownFinding, type RuleId } from "../rules.ts";
import type { Finding } from "../types.ts";
import { withOthers } from "../wording.ts";
import { callsToRefuse, placeOfDifference } from "./suspects.ts";

/** In order of weight: of the kinds in one list, only the first at a place is reported. */
const LOOSER: readonly DifferenceKind[] = ["type-lost", "structure-erased", "required-removed", "widened"];
const STRICTER: readonly DifferenceKind[] = ["required-added", "narrowed"];

const RULE_FOR: Partial<Record<DifferenceKind, RuleId>> = {
  "type-lost": "conversion/type-lost",
  "structure-erased": "conversion/structure-erased",
  "required-removed": "conversion/widened",
  widened: "conversion/widened",
  "required-added": "conversion/narrowed",
  narrowed: "conversion/narrowed",
  "description-lost": "conversion/annotation-lost",
  "default-lost": "conversion/annotation-lost",
  undecided: "conversion/undecided",
};

/** zod's `.int()` publishes the safe-integer range, which no call that a model writes will leave. */
export function isSafeIntegerBound(published: JsonObject, { afterPointer, keyword }: Difference): boolean {
  const schema = valueAt(published, afterPointer);
  const limit = isObject(schema) && keyword !== null ? schema[keyword] : undefined;
  return typeof limit === "number" && Math.abs(limit) === Number.MAX_SAFE_INTEGER;
}

/** What the differences between source and published say, beyond the calls that are `proved` to break. */
export async function differenceFindings(
  inquiry: Inquiry,
  differences: Difference[],
  proved: Finding[],
): Promise<Finding[]> {
  const plain = ({ kind, pointer, message }: Difference, more: Partial<Finding> = {}): Finding =>
    ownFinding(RULE_FOR[kind] as RuleId, { tool: inquiry.tool.name, pointer, message, ...more });
  const errors = proved.filter(({ severity }) => severity === "error");
  const isProved = (place: Place, { pointer }: Difference): boolean =>
    errors.some((error) =>
      [pointerOf(place), pointer].some(
        (own) => error.pointer === own || (error.pointer !== "" && isWithin(own, error.pointer)),
      ),
    );

  const findings: Finding[] = [];
  for (const [place, difference] of firstAtEachPlace(inquiry, differences, STRICTER)) {
    if (!isProved(place, difference)) findings.push(plain(difference));
  }
  for (const [place, difference] of firstAtEachPlace(inquiry, differences, LOOSER)) {
    const result = await acceptedInvalidCall(inquiry, place, difference);
    if (result?.receivedValid === true) {
      const rule = "conversion/undeclared-key-stripped";
      const message =
        "The server drops an undeclared key without telling the model, where the source refuses it.";
      if ([...proved, ...findings].some((finding) => finding.rule === rule)) continue;
      findings.push(
        ownFinding(rule, {
          tool: inquiry.tool.name,
          pointer: difference.pointer,
          message,
          ...witnessed(result),
        }),
      );
    } else if (result && RULE_FOR[difference.kind] === "conversion/widened") {
      const message = `The handler gets a call that the source refuses: ${describeIssue(result.receivedIssues[0] as Issue)}.`;
      const details = { tool: inquiry.tool.name, pointer: difference.pointer, message, ...witnessed(result) };
      findings.push(ownFinding("conversion/invalid-call-accepted", details));
    } else {
      findings.push(plain(difference, result && witnessed(result)));
    }
  }
  for (const kind of ["description-lost", "default-lost", "undecided"]) {
    const [first, ...others] = differences.filter((difference) => difference.kind === kind);
    if (first) findings.push(plain(first, { message: withOthers(first.message, others.length) }));
  }
  return findings;
}

function firstAtEachPlace(
  { atlas }: Inquiry,
  differences: Difference[],
  kinds: readonly DifferenceKind[],
): [Place, Difference][] {
  const found = new Map<string, [Place, Difference]>();
  for (const kind of kinds) {
    for (const difference of differences.filter((candidate) => candidate.kind === kind)) {
      const place = placeOfDifference(atlas, difference);
      if (!found.has(place.slot.key)) found.set(place.slot.key, [place, difference]);
    }
  }
  return [...found.values()];
}

/** An invalid call that reaches the handler as it is, or else one that only loses the key which made it invalid. */
async function acceptedInvalidCall(
  inquiry: Inquiry,
  place: Place,
  difference: Difference,
): Promise<CallResult | undefined> {
  let stripped: CallResult | undefined;
  for (const call of callsToRefuse(place, difference)) {
    if (inquiry.isMeant(call)) continue;
    const result = await inquiry.run(call);
    if (result.intendedValid !== false) continue;
    if (result.receivedValid === false) return result;
    if (result.receivedValid && result.changes.some(({ kind }) => kind === "stripped")) stripped ??= result;
  }
  return difference.kind === "widened" ? stripped : undefined;
}
