import { isObject, type Json, type JsonObject, type JsonType, jsonEqual, jsonTypeOf } from "../json/value.ts";
import { ignoresRefSiblings } from "./dialect.ts";
import type { RefResolver } from "./refs.ts";

/** Undefined means any. */
type Types = JsonType[] | undefined;
type Refs = Pick<RefResolver, "dialect" | "resolve">;
type Known = Pick<WeakMap<JsonObject, Types>, "has" | "get"> & { set(node: JsonObject, types: Types): void };

export const JSON_TYPES: readonly JsonType[] = [
  "object",
  "array",
  "string",
  "number",
  "integer",
  "boolean",
  "null",
];

export const isJsonType = (name: Json): name is JsonType => JSON_TYPES.includes(name as JsonType);

const SINGLE_TYPES = new Map<string, JsonType[]>(JSON_TYPES.map((type) => [type, [type]]));

/** The types that a schema's own `type` (and OpenAPI's `nullable`) names, or undefined without one. */
export function declaredTypes(schema: Json | undefined): JsonType[] | undefined {
  if (!isObject(schema) || schema.type === undefined) return undefined;
  if (typeof schema.type === "string" && schema.nullable !== true) return SINGLE_TYPES.get(schema.type);
  const names = Array.isArray(schema.type) ? schema.type : [schema.type];
  const types = names.filter(isJsonType);
  if (types.length === 0) return undefined;
  return schema.nullable === true && !types.includes("null") ? [...types, "null"] : types;
}

export function isPrimitive(value: Json): value is string | number | boolean | null {
  return value === null || typeof value !== "object";
}

/** The values that `enum`, `const` and `type` leave, or undefined when the node lists none. */
export function listedValues(node: Json | undefined): Json[] | undefined {
  if (!isObject(node)) return undefined;
  let values = Array.isArray(node.enum) ? node.enum : undefined;
  if (node.const !== undefined) values = (values ?? [node.const]).filter((v) => jsonEqual(v, node.const));
  const types = values && declaredTypes(node);
  return types ? values?.filter((value) => allowsType(types, jsonTypeOf(value))) : values;
}

/**
 * The types that follow from `type`, `enum`, `const`, `$ref` and the combinators. Undefined means any.
 * `integer` appears only when `number` does not.
 */
export function derivedTypes(schema: Json | undefined, refs: Refs, known: Known = new Map()): Types {
  const types = derive(schema, refs, known);
  return types && withoutImplied(types);
}

/** Removes `integer` from a list of types that also has `number`. */
export function withoutImplied(types: JsonType[]): JsonType[] {
  return types.filter((type) => type !== "integer" || !types.includes("number"));
}

function derive(schema: Json | undefined, refs: Refs, known: Known): Types {
  if (schema === false) return [];
  if (!isObject(schema)) return undefined;
  if (known.has(schema)) return known.get(schema);
  // A cycle that stays on the same value does not limit its type.
  known.set(schema, undefined);
  const of = (child: Json | undefined): Types => derive(child, refs, known);
  const limits: Types[] = [of(refs.resolve(schema)?.schema)];
  if (!("$ref" in schema && ignoresRefSiblings(refs.dialect))) {
    limits.push(declaredTypes(schema));
    if (schema.const !== undefined) limits.push(typesOfValues([schema.const]));
    if (Array.isArray(schema.enum)) limits.push(typesOfValues(schema.enum));
    if (Array.isArray(schema.allOf)) limits.push(...schema.allOf.map(of));
    for (const branches of [schema.anyOf, schema.oneOf]) {
      if (Array.isArray(branches)) limits.push(unite(branches.map(of)));
    }
  }
  const types = limits.reduce(commonTypes);
  known.set(schema, types);
  return types;
}

function unite(sets: Types[]): Types {
  return sets.includes(undefined) ? undefined : [...new Set((sets as JsonType[][]).flat())];
}

export function typesOfValues(values: Json[]): JsonType[] {
  return [...new Set(values.map(jsonTypeOf))];
}

export function commonTypes(a: Types, b: Types): Types {
  if (!a || !b) return a ?? b;
  return [...new Set([...a, ...b])].filter((type) => allowsType(a, type) && allowsType(b, type));
}

export function allowsType(types: readonly JsonType[], type: JsonType): boolean {
  return types.includes(type) || (type === "integer" && types.includes("number"));
}

/** "an object", "a string", "null": for sentences. */
export function describeType(type: JsonType): string {
  if (type === "null") return "null";
  return `${/^[aeiou]/.test(type) ? "an" : "a"} ${type}`;
}
