import { getOrCreate } from "../../cache/memoize.ts";
import { formatPath, valueIn } from "../../json/pointer.ts";
import { isObject, type JsonObject, jsonEqual, omit } from "../../json/value.ts";
import { changesBetween } from "../../pipeline/changes.ts";
import { isJavaScriptServer } from "../../pipeline/exact.ts";
import type { ArgumentChange } from "../../pipeline/types.ts";
import { POINT, STRINGS } from "../../rules/common-examples.ts";
import { arg, convertedBy, input, NUMBER, object, optionalArg, STRING } from "../../rules/examples.ts";
import { definedRule, defineRule, type Rule } from "../../rules/rule.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import type { Variant } from "../../samples/variant.ts";
import type { Issue } from "../../schema/issue.ts";
import { createValidator, LENIENT } from "../../schema/validator.ts";
import { code } from "../../text.ts";
import type { ToolUnderTest } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";
import {
  type ConfirmedSymptom,
  exampleCallShrinker,
  needsUndeclaredKey,
  rejectedPaths,
  type Symptom,
} from "../witness.ts";
import { describeValue, subject } from "../wording.ts";

const callRejected = defineRule({
  id: "conversion/valid-call-rejected",
  cause: "converter-stricter",
  harm: "call-broken",
  title: "A valid call is rejected",
  summary: "Rejecting only an undeclared key is a warning.",
  advice: "Convert this subschema to zod that accepts all that the source does, as `faithful` does.",
  examples: convertedBy("loose-object", arg({ anyOf: [POINT, STRINGS] })),
});

const callAltered = defineRule({
  id: "conversion/valid-call-altered",
  cause: "converter-alters",
  harm: "call-broken",
  title: "A valid call is changed before the handler gets it",
  summary: "It is a warning while the source still accepts what the handler gets.",
  advice: "Remove the transform or coercion, or make sure that the handler expects its result.",
  examples: {
    ...arg(NUMBER),
    flags: { converterCode: "export default () => z.coerce.string();" },
    passes: { converterCode: "export default () => z.number();" },
  },
});

const keysStripped = defineRule({
  id: "conversion/keys-stripped",
  cause: "keys-stripped",
  harm: "call-broken",
  title: "Keys that the schema asks for are stripped",
  advice: "Use `z.looseObject`, `z.record` or `.catchall`, or declare the keys in the zod object.",
  examples: convertedBy("opaque", input(object({ id: STRING }, { additionalProperties: STRING }))),
});

export const undeclaredKeyStripped = defineRule({
  id: "conversion/undeclared-key-stripped",
  cause: "keys-stripped",
  harm: "none",
  title: "Undeclared keys are dropped silently",
  advice: "Use `z.strictObject` to tell the model of its mistake, or `z.looseObject` to keep the keys.",
  examples: convertedBy("opaque", arg(STRING)),
});

const defaultFilled = defineRule({
  id: "conversion/default-filled",
  cause: "converter-choice",
  harm: "none",
  title: "A default is filled in",
  advice: "Nothing, unless the handler must tell a missing argument from its default.",
  examples: convertedBy("zod", optionalArg({ ...NUMBER, default: 10 })),
});

/** These notes would repeat at every object or default, so they are reported once for a tool. */
const ONCE_PER_TOOL: readonly string[] = [undeclaredKeyStripped.id, defaultFilled.id];

/** Runs valid calls, and finds an example call for each way in which the server rejects or changes them. */
export async function brokenCallFindings(tested: ToolUnderTest, calls: JsonObject[]): Promise<Finding[]> {
  const { hosted } = tested.prepared;
  if (!hosted) return [];
  const { root } = tested.positions;
  const validatePublished = createValidator(hosted.published.inputSchema, LENIENT);
  const shrinker = exampleCallShrinker(tested, "spec", (result) => {
    const { intended, intendedValid, received, rejection } = result;
    // A converter that only preserves a problem of the source did not cause it.
    if (rejection && intendedValid !== true && validatePublished(intended).valid !== false) return [];
    return received ? changesOf(root, intended, received) : rejectionsOf(rejection?.issues ?? []);
  });

  const queue = new Map(calls.map((call) => [JSON.stringify(call), call]));
  for (const call of queue.values()) {
    const verdict = await hosted.call(call);
    const symptoms = verdict.accepted
      ? changesOf(root, call, verdict.received)
      : rejectionsOf(verdict.issues);
    for (const symptom of symptoms.sort((a, b) => a.path.length - b.path.length)) {
      const isReported =
        ONCE_PER_TOOL.includes(symptom.rule) &&
        shrinker.confirmed.some((found) => found.symptom.rule === symptom.rule);
      if (!isReported) await shrinker.add(call, symptom);
    }
    if (verdict.accepted || !calls.includes(call)) continue;
    // A rejection hides what would happen to the other arguments, so try again without the rejected ones.
    const required = root.variantFor(call)?.required ?? [];
    const rejected = symptoms.map(({ path }) => String(path[0])).filter((key) => !required.includes(key));
    const rest = omit(call, ...rejected);
    getOrCreate(queue, JSON.stringify(rest), () => rest);
  }
  return shrinker.confirmed.map((found) => toFinding(tested, found));
}

function rejectionsOf(issues: Issue[]): Symptom[] {
  return rejectedPaths(issues).map((path) => ({ rule: callRejected.id, path }));
}

function changesOf(root: ValuePosition, call: JsonObject, received: JsonObject): Symptom[] {
  return changesBetween(call, received).map((change) => ({
    rule: ruleFor(root, call, received, change).id,
    path: change.path,
  }));
}

function ruleFor(
  root: ValuePosition,
  call: JsonObject,
  received: JsonObject,
  { kind, path }: ArgumentChange,
): Rule {
  if (kind === "defaulted") {
    const defaults = root.inside(received, path).variants.flatMap((variant) => variant.all("default"));
    if (defaults.some((value) => jsonEqual(value, valueIn(received, path)))) return defaultFilled;
  }
  if (kind !== "stripped") return callAltered;
  const parentPath = path.slice(0, -1);
  const parent = root.inside(call, parentPath);
  const variant = parent.variantFor(valueIn(call, parentPath) ?? null);
  const isExpected =
    parent.path.length < parentPath.length ||
    !variant ||
    expectsKey(variant, String(path.at(-1)), parentPath.length === 0);
  return isExpected ? keysStripped : undeclaredKeyStripped;
}

/** True if a key is declared, or its object is a map or free-form. Merely allowing extra keys is not enough. */
function expectsKey(variant: Variant, key: string, isRoot: boolean): boolean {
  if (variant.keys.includes(key) || variant.required.includes(key) || (variant.keys.length === 0 && !isRoot))
    return true;
  return variant.child(key).sources.some(({ schema }) => isObject(schema) && Object.keys(schema).length > 0);
}

function toFinding(tested: ToolUnderTest, found: ConfirmedSymptom): Finding {
  const { symptom, position, result } = found;
  const { parent } = position;
  const rule = definedRule(symptom.rule);
  // A map's key has no subschema of its own, so the finding points at the map.
  const isMapKey =
    (rule === keysStripped || rule === undeclaredKeyStripped) &&
    position.path.length === symptom.path.length &&
    parent &&
    !parent.variant.keys.includes(String(position.path.at(-1)));
  const pointer = (isMapKey ? parent.position : position).pointer;
  const isHarmless =
    rule === callAltered
      ? result.receivedValid !== false
      : rule === callRejected && needsUndeclaredKey(found);
  const rejecter = isJavaScriptServer(tested.prepared.converter) ? "the server" : "the published schema";
  const message = symptomMessage(rule, found, rejecter);
  return tested.finding(rule, { pointer, message, ...(isHarmless && { severity: "warning" }) }, result);
}

function symptomMessage(rule: Rule, found: ConfirmedSymptom, rejecter: string): string {
  const { result } = found;
  const { path } = found.symptom;
  const name = subject(path);
  const [given, received] = [result.intended, result.received].map((call) => valueIn(call, path));
  if (rule === callRejected) {
    if (given === undefined)
      return `${rejecter} rejects a call that leaves out ${name}, which the source makes optional`;
    if (needsUndeclaredKey(found))
      return `${rejecter} rejects an undeclared key in ${subject(found.position.path)}, which the source allows`;
    const allows = result.intendedValid ? "allows" : "is meant to allow";
    if (path.length === 0) return `${rejecter} rejects a call that the source ${allows}`;
    return `${rejecter} rejects ${describeValue(given)} for ${name}, which the source ${allows}`;
  }
  if (rule === undeclaredKeyStripped) {
    return `the server drops an undeclared key such as ${code(formatPath(path))} without telling the model`;
  }
  if (received === undefined) return `the server strips ${name}, so the handler never sees it`;
  if (given === undefined)
    return `the server fills in ${describeValue(received)} for ${name} when a call leaves it out`;
  return `the server changes ${name} from ${describeValue(given)} to ${describeValue(received)} before the handler sees it`;
}
