import * as z from "zod";
import { isObject, type Json, type JsonObject, mapValues } from "../../json/value.ts";
import { COMBINATORS, propertiesOf, requiredOf } from "../../schema/walk.ts";
import { literal, moduleText, objectLiteral } from "../../to-zod/code/source-text.ts";
import type { Converter } from "./types.ts";
import { toShape, zodConverter } from "./zod-converter.ts";

/** A zod schema together with the source text that builds it. */
interface Choice {
  build(): z.ZodType;
  code: string;
}

const UNKNOWN: Choice = { build: () => z.unknown(), code: "z.unknown()" };
const LOOSE_OBJECT: Choice = { build: () => z.looseObject({}), code: "z.looseObject({})" };
const NUMBER: Choice = { build: () => z.number(), code: "z.number()" };
const BY_TYPE = new Map<Json | undefined, Choice>([
  ["string", { build: () => z.string(), code: "z.string()" }],
  ["boolean", { build: () => z.boolean(), code: "z.boolean()" }],
  ["number", NUMBER],
  ["integer", NUMBER],
  ["array", { build: () => z.array(z.unknown()), code: "z.array(z.unknown())" }],
]);

/** The only differences between the shallow converters. */
interface ShallowPolicy {
  union(variants: Json[]): Choice;
  object: Choice;
}

/** A converter that looks at each top-level property and never below it. */
function shallowConverter(id: string, policy: ShallowPolicy): Converter {
  const choose = (property: Json): Choice =>
    isObject(property) ? described(chooseType(property, policy), property.description) : UNKNOWN;
  return {
    ...zodConverter(id, (schema) => toShape(schema, (property) => choose(property).build())),
    async code({ inputSchema }) {
      const required = requiredOf(inputSchema);
      const print = (property: Json, name: string): string =>
        choose(property).code + (required.includes(name) ? "" : ".optional()");
      return moduleText(objectLiteral(mapValues(propertiesOf(inputSchema), print)));
    },
  };
}

function chooseType(property: JsonObject, policy: ShallowPolicy): Choice {
  const values = property.enum;
  if (Array.isArray(values) && values.length > 0) {
    return { build: () => z.enum(values as string[]), code: `z.enum(${literal(values)})` };
  }
  const variants = COMBINATORS.map((keyword) => property[keyword]).find(Array.isArray);
  if (variants) return policy.union(variants);
  return property.type === "object" ? policy.object : (BY_TYPE.get(property.type) ?? UNKNOWN);
}

function described(choice: Choice, description: Json | undefined): Choice {
  if (typeof description !== "string") return choice;
  return {
    build: () => choice.build().describe(description),
    code: `${choice.code}.describe(${literal(description)})`,
  };
}

export const opaque = shallowConverter("opaque", { union: () => UNKNOWN, object: UNKNOWN });

export const looseObject = shallowConverter("loose-object", {
  union: () => LOOSE_OBJECT,
  object: LOOSE_OBJECT,
});

export const objectUnions = shallowConverter("object-unions", {
  union: (variants) =>
    variants.every((variant) => isObject(variant) && variant.type === "object") ? LOOSE_OBJECT : UNKNOWN,
  object: LOOSE_OBJECT,
});
