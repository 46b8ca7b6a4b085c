import type { JsonObject } from "../../json/value.ts";
import { variantFor } from "../../samples/fit.ts";
import type { PositionIndex } from "../../samples/position-index.ts";
import { pointerOf, positionIn } from "../../samples/positions.ts";
import { describeIssue } from "../../schema/issue.ts";
import { createValidator } from "../../schema/validator.ts";
import { LENIENT } from "../tool-under-test.ts";
import type { SourceFault } from "./fault.ts";

/** Reads the schema leniently, since dangling `$ref`s and overlaps have findings of their own. */
export function documentedCallFaults(
  { schema, root }: PositionIndex,
  documented: JsonObject[],
): SourceFault[] {
  const validate = createValidator(schema, LENIENT);
  const faults = new Map<string, SourceFault>();
  for (const call of documented) {
    const { valid, issues } = validate(call);
    const [issue] = valid === false ? issues : [];
    if (!issue) continue;
    const pointer = pointerOf(positionIn(root, call, issue.path));
    if (faults.has(pointer)) continue;
    // An example that only leaves keys out may be a fragment on purpose.
    const isFragment = variantFor(root, call)?.required.some((key) => !Object.hasOwn(call, key));
    faults.set(pointer, {
      rule: "source/documented-call-refused",
      severity: isFragment ? "warning" : undefined,
      pointer,
      call,
      message: `The schema rejects one of its documented examples: ${describeIssue(issue)}.`,
    });
  }
  return [...faults.values()];
}
