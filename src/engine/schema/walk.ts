import { joinPointer, type Path } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject, mapValues } from "../json/value.ts";
import { keywordsWhere } from "./keywords.ts";

export type Schema = boolean | JsonObject;

export function isSchema(value: Json | undefined): value is Schema {
  return typeof value === "boolean" || isObject(value);
}

/** A boolean schema in its object spelling. */
export function asObject(schema: Schema): JsonObject {
  return isObject(schema) ? schema : schema ? {} : { not: {} };
}

/** `true` or `{}`. */
export function isBlank(schema: Json | undefined): boolean {
  return schema === true || (isObject(schema) && Object.keys(schema).length === 0);
}

export const COMBINATORS = ["oneOf", "anyOf", "allOf"] as const;

const HOLDS_SCHEMAS = keywordsWhere(({ holds }) => holds === "schemas");
const HOLDS_NAMED_SCHEMAS = keywordsWhere(({ holds }) => holds === "named");

/** Visits the direct subschemas. `path` is the keyword, then a name or an index if it has one. */
export function forEachSubschema(schema: JsonObject, visit: (child: Schema, path: Path) => void): void {
  for (const keyword of Object.keys(schema)) {
    const value = schema[keyword];
    // Most keywords hold a text or a number.
    if (typeof value !== "object" && typeof value !== "boolean") continue;
    if (HOLDS_NAMED_SCHEMAS.has(keyword) && isObject(value)) {
      for (const name of Object.keys(value)) {
        const child = value[name];
        if (isSchema(child)) visit(child, [keyword, name]);
      }
    } else if (HOLDS_SCHEMAS.has(keyword)) {
      if (isSchema(value)) visit(value, [keyword]);
      if (!Array.isArray(value)) continue;
      for (let index = 0; index < value.length; index++) {
        const child = value[index];
        if (isSchema(child)) visit(child, [keyword, index]);
      }
    }
  }
}

/** A copy with each direct subschema replaced. Key order is kept. */
export function mapSubschemas(schema: JsonObject, change: (child: Schema, path: Path) => Json): JsonObject {
  const apply = (child: Json, path: Path): Json => (isSchema(child) ? change(child, path) : child);
  return mapValues(schema, (value, keyword) => {
    if (HOLDS_NAMED_SCHEMAS.has(keyword) && isObject(value)) {
      return mapValues(value, (child, name) => apply(child, [keyword, name]));
    }
    if (!HOLDS_SCHEMAS.has(keyword)) return value;
    return Array.isArray(value)
      ? value.map((child, i) => apply(child, [keyword, i]))
      : apply(value, [keyword]);
  });
}

/** Visits a schema and all below it, parents first. It does not follow `$ref`. */
export function walkSchema(
  schema: Schema,
  visit: (node: Schema, pointer: string) => void,
  pointer = "",
): void {
  visit(schema, pointer);
  if (!isObject(schema)) return;
  forEachSubschema(schema, (child, path) => walkSchema(child, visit, joinPointer(pointer, ...path)));
}

export function propertiesOf(schema: Json | undefined): JsonObject {
  return isObject(schema) && isObject(schema.properties) ? schema.properties : {};
}

export function requiredOf(schema: Json | undefined): string[] {
  if (!isObject(schema) || !Array.isArray(schema.required)) return [];
  return schema.required.filter((name) => typeof name === "string");
}
