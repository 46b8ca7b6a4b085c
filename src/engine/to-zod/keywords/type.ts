import * as z from "zod";
import { canonicalJson, type Json, type JsonObject, type JsonType, jsonTypeOf } from "../../json/value.ts";
import { TYPED_KEYWORDS } from "../../schema/keywords.ts";
import { schemaList } from "../../schema/normal-form.ts";
import { declaredTypes } from "../../schema/types.ts";
import { isSchema } from "../../schema/walk.ts";
import { type Assertion, accepts, type Builder, type Plan, reject } from "../zod/assertion.ts";
import { blueprint, continueWith, replaceParse, subclass } from "../zod/internals.ts";
import { planNumber, planString } from "./scalars.ts";

const EVERY_TYPE: JsonType[] = ["object", "array", "string", "number", "boolean", "null"];

/** How to convert each type. Objects are built in `zod/object.ts`, since `.extend()` can change their keys. */
const PLANS: Record<Exclude<JsonType, "object">, (node: JsonObject, builder: Builder) => Plan> = {
  array: planArray,
  string: planString,
  number: (node) => planNumber(node, false),
  integer: (node) => planNumber(node, true),
  boolean: () => ({ base: blueprint(z.ZodBoolean, { type: "boolean" }) }),
  null: () => ({ base: z.null() }),
};

export function hasTypedKeywords(node: JsonObject, builder: Builder): boolean {
  if (builder.assertFormats && node.format !== undefined) return true;
  return Object.keys(node).some((keyword) => TYPED_KEYWORDS.has(keyword));
}

/** `type`, with the keywords of each type that it allows. Undefined when the node has none of them. */
export function planType(node: JsonObject, builder: Builder): Plan | undefined {
  const types = declaredTypes(node) ?? (hasTypedKeywords(node, builder) ? EVERY_TYPE : []);
  const [first, second] = types;
  if (first === undefined) return undefined;
  if (second === undefined && first !== "object") return PLANS[first](node, builder);

  const typedEntries = Object.entries(node).filter(([key]) => TYPED_KEYWORDS.has(key) || key === "format");
  const only = (type: JsonType): z.ZodType => builder.build({ type, ...Object.fromEntries(typedEntries) });
  if (second !== undefined && types.length === 2 && types.includes("null")) {
    return { base: z.nullable(only(first === "null" ? second : first)) };
  }
  const byType = new Map(types.map((type) => [type, only(type)]));
  return { base: switchOnType(z.union([...byType.values()]), { byType }) };
}

/** A union in which the value's type picks the branch, so that issues come from that branch alone. */
const switchOnType = subclass<{ byType: Map<JsonType, z.ZodType> }>("TypeSwitch", (schema, { byType }) => {
  replaceParse(schema, () => (payload, context) => {
    const input = payload.value as Json;
    const type = jsonTypeOf(input);
    const branch = (type === "integer" ? byType.get("number") : undefined) ?? byType.get(type);
    if (branch) return continueWith(branch, payload, context);
    payload.issues.push({ code: "invalid_type", expected: [...byType.keys()].join(" or "), input });
    return payload;
  });
});

function planArray(node: JsonObject, builder: Builder): Plan {
  const checks: z.core.$ZodCheck<unknown[]>[] = [];
  if (typeof node.minItems === "number") checks.push(z.minLength(node.minItems));
  if (typeof node.maxItems === "number") checks.push(z.maxLength(node.maxItems));

  const assertions: Assertion[] = [];
  if (node.uniqueItems === true) assertions.push(uniqueItems);
  if (isSchema(node.contains)) assertions.push(contains(builder.build(node.contains), node));

  const element = builder.build(isSchema(node.items) ? node.items : true);
  const prefix = schemaList(node, "prefixItems");
  if (!prefix?.length) return { base: blueprint(z.ZodArray, { type: "array", element, checks }), assertions };
  // `prefixItems` demands no length; `minItems` does.
  const items = prefix.map((item) => z.optional(builder.build(item)));
  const rest = node.items === false ? null : element;
  return { base: blueprint(z.ZodTuple, { type: "tuple", items, rest, checks }), assertions };
}

const uniqueItems: Assertion = (input, payload) => {
  const firstIndex = new Map<string, number>();
  for (const [index, item] of (input as Json[]).entries()) {
    const text = canonicalJson(item);
    const first = firstIndex.get(text);
    if (first === undefined) firstIndex.set(text, index);
    else reject(payload, item, `Repeats item ${first}, but items must be unique`, [index]);
  }
};

function contains(schema: z.ZodType, { minContains, maxContains }: JsonObject): Assertion {
  const min = typeof minContains === "number" ? minContains : 1;
  const max = typeof maxContains === "number" ? maxContains : Number.POSITIVE_INFINITY;
  return (input, payload, context) => {
    const count = (input as Json[]).filter((item) => accepts(schema, item, context)).length;
    if (count >= min && count <= max) return;
    const limit = count < min ? `at least ${min}` : `at most ${max}`;
    reject(payload, input, `Expected ${limit} of the items to match \`contains\`, but ${count} did`);
  };
}
