import * as z from "zod";
import { type Json, type JsonObject, type JsonType, jsonTypeOf } from "../../json/value.ts";
import { TYPED_KEYWORDS } from "../../schema/keywords.ts";
import { declaredTypes } from "../../schema/types.ts";
import type { Builder, Plan } from "../zod/assertion.ts";
import { blueprint, continueWith, replaceParse, subclass } from "../zod/internals.ts";
import { planArray } from "./array.ts";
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
