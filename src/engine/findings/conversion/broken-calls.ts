import type { ServerVerdict } from "../../hosts/converters/types.ts";
import { formatPath, valueIn } from "../../json/pointer.ts";
import { isObject, type JsonObject, jsonEqual, omit } from "../../json/value.ts";
import { changesBetween } from "../../pipeline/changes.ts";
import { isJavaScriptServer } from "../../pipeline/exact.ts";
import type { ArgumentChange, CallResult } from "../../pipeline/types.ts";
import { POINT, STRINGS } from "../../rules/common-examples.ts";
import { arg, convertedBy, input, NUMBER, object, optionalArg, STRING } from "../../rules/examples.ts";
import { definedRule, defineRule, type Rule } from "../../rules/rule.ts";
import type { Variant } from "../../samples/variant.ts";
import { createValidator } from "../../schema/validator.ts";
import { code, sentence } from "../../text.ts";
import { createFinding } from "../create.ts";
import { LENIENT, type ToolUnderTest, witnessed } from "../tool-under-test.ts";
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
  const validatePublished = createValidator(hosted.published.inputSchema, LENIENT);
  const shrinker = exampleCallShrinker<Symptom>(tested, "spec", (result) => {
    const { intended, intendedValid, rejection } = result;
    // A converter that only preserves a problem of the source did not cause it.
    if (rejection && intendedValid !== true && validatePublished(intended).valid !== false) return [];
    return symptomsOf(tested, intended, verdictOf(result));
  });

  const queue = [...calls];
  const tried = new Set<string>();
  for (const call of queue) {
    const text = JSON.stringify(call);
    if (tried.has(text)) continue;
    tried.add(text);
    const verdict = await hosted.call(call);
    const symptoms = symptomsOf(tested, call, verdict).sort((a, b) => a.path.length - b.path.length);
    for (const symptom of symptoms) {
      const isReported =
        ONCE_PER_TOOL.includes(symptom.rule) &&
        shrinker.confirmed.some((found) => found.symptom.rule === symptom.rule);
      if (!isReported) await shrinker.add(call, symptom);
    }
    // A rejection hides what would happen to the other arguments, so try again without the rejected ones.
    if (!verdict.accepted && calls.includes(call)) queue.push(withoutOptional(tested, call, symptoms));
  }
  return shrinker.confirmed.map((found) => toFinding(tested, found));
}

function withoutOptional({ positions }: ToolUnderTest, call: JsonObject, symptoms: Symptom[]): JsonObject {
  const required = positions.root.variantFor(call)?.required ?? [];
  return omit(call, ...symptoms.map(({ path }) => String(path[0])).filter((key) => !required.includes(key)));
}

function verdictOf({ received, rejection }: CallResult): ServerVerdict {
  return received
    ? { accepted: true, received }
    : { accepted: false, text: "", issues: rejection?.issues ?? [] };
}

function symptomsOf(tested: ToolUnderTest, call: JsonObject, verdict: ServerVerdict): Symptom[] {
  if (verdict.accepted) {
    return changesBetween(call, verdict.received).map((change) => ({
      rule: ruleFor(tested, call, verdict.received, change).id,
      path: change.path,
    }));
  }
  return rejectedPaths(verdict).map((path) => ({ rule: callRejected.id, path }));
}

function ruleFor(
  { positions }: ToolUnderTest,
  call: JsonObject,
  received: JsonObject,
  { kind, path }: ArgumentChange,
): Rule {
  if (kind === "defaulted") {
    const defaults = positions.root
      .inside(received, path)
      .variants.flatMap((variant) => variant.all("default"));
    if (defaults.some((value) => jsonEqual(value, valueIn(received, path)))) return defaultFilled;
  }
  if (kind !== "stripped") return callAltered;
  const parentPath = path.slice(0, -1);
  const parent = positions.root.inside(call, parentPath);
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

function toFinding({ tool, prepared }: ToolUnderTest, found: ConfirmedSymptom<Symptom>): Finding {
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
  const rejecter = isJavaScriptServer(prepared.converter) ? "the server" : "the published schema";
  return createFinding(rule, {
    tool: tool.name,
    pointer,
    message: sentence(symptomMessage(rule, found, rejecter)),
    ...witnessed(result),
    ...(isHarmless && { severity: "warning" }),
  });
}

function symptomMessage(rule: Rule, found: ConfirmedSymptom<Symptom>, rejecter: string): string {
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
