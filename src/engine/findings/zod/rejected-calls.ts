import type { ZodIssue, ZodPart } from "../../hosts/observed/types.ts";
import { valueIn } from "../../json/pointer.ts";
import type { JsonObject } from "../../json/value.ts";
import { zodArgs } from "../../rules/examples.ts";
import { defineRule } from "../../rules/rule.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { code } from "../../text.ts";
import { witnessed } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";
import { subject } from "../wording.ts";
import { nonJsonType, publishesResult } from "./advice.ts";
import type { Inspection } from "./inspection.ts";

const callRejected = defineRule({
  id: "zod/call-rejected",
  cause: "zod-stricter",
  harm: "call-broken",
  title: "zod rejects a plain valid call",
  advice: "Correct or remove the check that gives this message, or publish the type that zod takes.",
  examples: zodArgs("z.string().meta({ type: 'number' })", "z.number()"),
});

/** zod's issue codes for a type, a bound, a choice or a key. A union may hide a refinement, and a sample may miss a format. */
const BUILT_IN = /^(?:invalid_(?:type|value|literal|enum_value)|too_(?:small|big)|unrecognized_keys)$/;

/** Finds where zod rejects the plainest calls that the published schema allows, and no refinement is the reason. */
export async function rejectedCalls(inspection: Inspection): Promise<Finding[]> {
  const { tested } = inspection;
  // The probes have no optional object without its optional keys.
  const objects = inspection.partsOf("input").filter(({ type }) => type === "object");
  const bare = objects
    .map((part) => inspection.positionOf(part))
    .flatMap((at) => at.callsWith([at.smallest()]));
  const findings = new Map<ZodPart, Finding>();
  for (const call of [...tested.probes, ...bare]) {
    for (const issue of await issuesOf(inspection, call)) {
      const position = tested.positions.root.inside(call, issue.path);
      const [part] = partsAt(inspection, position);
      const value = valueIn(call, position.path);
      if (!part || findings.has(part)) continue;
      const isMissing = value === undefined && !part.isOptional && !part.default;
      if (!isMissing && (nonJsonType(part) || !isBuiltIn(inspection, issue, part, position))) continue;
      const example = position.callWith(value) ?? call;
      const result = await tested.run(example);
      const isSame = ({ message }: ZodIssue): boolean => message === issue.message;
      if (!result.intendedValid || !(await issuesOf(inspection, example)).some(isSame)) continue;
      const name = subject(position.path);
      const details = isMissing
        ? {
            message: `${name} is published as optional, but zod rejects a call without it`,
            advice: "List the key in the published `required`, or add `.optional()` to its zod.",
          }
        : {
            message: `the published schema allows a plain value for ${name} that zod rejects with ${code(issue.message)}`,
          };
      findings.set(part, inspection.finding(callRejected, part, { ...details, ...witnessed(result) }));
    }
  }
  return [...findings.values()];
}

async function issuesOf({ tested }: Inspection, call: JsonObject): Promise<ZodIssue[]> {
  return ((await tested.run(call)).rejection?.issues ?? []) as ZodIssue[];
}

function partsAt(inspection: Inspection, { pointers }: ValuePosition): ZodPart[] {
  return inspection.partsOf("input").filter(({ pointer }) => pointers.includes(pointer));
}

function isBuiltIn(inspection: Inspection, issue: ZodIssue, part: ZodPart, position: ValuePosition): boolean {
  // Without `io: "input"`, a pipe is published with the type of its last step, and fails in its first.
  const types = position.variants.map(({ type }) => (type === "integer" ? "number" : type));
  const isRetyped = types.some((type) => type !== "null" && type !== part.type);
  if (publishesResult(part, inspection.inside) && isRetyped) return issue.code !== "custom";
  // The author's code may give any issue code, and a check after it sees another value. Those are hidden rules.
  for (let at: ValuePosition | undefined = position; at; at = at.parent?.position) {
    if (
      partsAt(inspection, at).some(
        (each) => each.choosesIssues || each.isPiped || each.isTransformed || each.coerces,
      )
    )
      return false;
  }
  return BUILT_IN.test(issue.code);
}
