import * as z from "zod";
import { canonicalJson, type Json, type JsonObject } from "../../json/value.ts";
import { schemaList } from "../../schema/normal-form.ts";
import { isSchema } from "../../schema/walk.ts";
import { type Assertion, accepts, type Builder, type Plan, reject } from "../zod/assertion.ts";
import { blueprint } from "../zod/internals.ts";

export function planArray(node: JsonObject, builder: Builder): Plan {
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
