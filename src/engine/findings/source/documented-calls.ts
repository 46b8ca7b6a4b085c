import type { JsonObject } from "../../json/value.ts";
import type { Atlas } from "../../samples/atlas.ts";
import { placeIn, pointerOf } from "../../samples/places.ts";
import { describeIssue } from "../../schema/issue.ts";
import { createValidator } from "../../schema/validator.ts";
import { LENIENT } from "../inquiry.ts";
import type { Fault } from "./fault.ts";

/** Reads the schema leniently, since dangling `$ref`s and overlaps have findings of their own. */
export function documentedCallFaults({ schema, map }: Atlas, documented: JsonObject[]): Fault[] {
  const validate = createValidator(schema, LENIENT);
  const faults = new Map<string, Fault>();
  for (const call of documented) {
    const { valid, issues } = validate(call);
    const [issue] = valid === false ? issues : [];
    if (!issue) continue;
    const pointer = pointerOf(placeIn(map, call, issue.path));
    if (faults.has(pointer)) continue;
    // An example that only leaves keys out may be a fragment on purpose.
    const isFragment = map.root.shapeOf(call)?.required.some((key) => !Object.hasOwn(call, key));
    faults.set(pointer, {
      rule: "source/documented-call-refused",
      severity: isFragment ? "warning" : undefined,
      pointer,
      call,
      message: `The schema refuses one of its documented examples: ${describeIssue(issue)}.`,
    });
  }
  return [...faults.values()];
}
