import * as z from "zod";
import { type Json, type JsonObject, jsonEqual } from "../json/value.ts";
import { schemaList, targetOf } from "../schema/normal-form.ts";
import { isPrimitive, listedValues } from "../schema/types.ts";
import { conditionAssertions, unevaluatedAssertions } from "./keywords/conditions.ts";
import { buildRef } from "./keywords/ref.ts";
import { hasTypedKeywords, planType } from "./keywords/type.ts";
import { buildUnion } from "./keywords/union.ts";
import { type Assertion, alsoMatches, type Builder, type Plan, reject } from "./zod/assertion.ts";

/** Chooses a subschema's zod type from the first group of keywords that has one. Other keywords become checks. */
export function planNode(node: JsonObject, builder: Builder): Plan {
  const own = planOwnKeywords(node, builder);
  const alternatives = buildAlternatives(node, builder);
  const base = own?.base ?? alternatives.shift() ?? z.unknown();
  return { base, assertions: [...(own?.assertions ?? []), ...assertionsBeside(node, builder, alternatives)] };
}

/** The assertions of the keywords that apply other schemas to the same value. */
export function assertionsBeside(
  node: JsonObject,
  builder: Builder,
  alternatives = buildAlternatives(node, builder),
): Assertion[] {
  return [
    ...alternatives.map((schema) => alsoMatches(schema, builder)),
    ...conditionAssertions(node, builder),
    ...unevaluatedAssertions(node),
  ];
}

function planOwnKeywords(node: JsonObject, builder: Builder): Plan | undefined {
  const values = listedValues(node);
  if (!values) return planType(node, builder);
  const { base, assertions = [] } = planValues(values);
  const { enum: _enum, const: _const, ...unlisted } = node;
  if (hasTypedKeywords(node, builder)) assertions.push(alsoMatches(builder.build(unlisted), builder));
  return { base, assertions };
}

function buildAlternatives(node: JsonObject, builder: Builder): z.ZodType[] {
  const target = targetOf(node);
  const schemas = target ? [buildRef(target, builder)] : [];
  for (const keyword of ["anyOf", "oneOf"] as const) {
    const branches = schemaList(node, keyword);
    if (branches) schemas.push(buildUnion(keyword, branches, builder));
  }
  return schemas;
}

function planValues(values: Json[]): Plan {
  if (values.length === 0) return { base: z.never() };
  if (values.length > 1 && values.every((value) => typeof value === "string"))
    return { base: z.enum(values) };
  if (values.every(isPrimitive)) return { base: z.literal(values) };
  // `z.literal` compares objects by identity.
  const equalsOne: Assertion = (input, payload) => {
    if (values.some((value) => jsonEqual(value, input))) return;
    reject(payload, input, `Invalid option: expected ${values.map((v) => JSON.stringify(v)).join(" or ")}`);
  };
  return { base: z.unknown(), assertions: [equalsOne] };
}
