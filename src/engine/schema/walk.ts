import { joinPointer, type Path } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject, mapValues, omit } from "../json/value.ts";
import { KEYWORDS } from "./keywords.ts";

export type Schema = boolean | JsonObject;

export function isSchema(value: Json | undefined): value is Schema {
  return typeof value === "boolean" || isObject(value);
}

/** A boolean schema, written as an object. */
export function asObject(schema: Schema): JsonObject {
  return isObject(schema) ? schema : schema ? {} : { not: {} };
}

/** Whether a schema is `true` or `{}`, and so accepts every value. */
export function isBlank(schema: Json | undefined): boolean {
  return schema === true || (isObject(schema) && Object.keys(schema).length === 0);
}

export const COMBINATORS = ["oneOf", "anyOf", "allOf"] as const;

/** Visits the direct subschemas. `path` is the keyword, then a name or an index if it has one. */
export function forEachSubschema(schema: JsonObject, visit: (child: Schema, path: Path) => void): void {
  // Every walk comes through here, and `for…in` is the fastest way over an object's keys and values.
  for (const keyword in schema) {
    const value = schema[keyword];
    if (typeof value !== "object" && typeof value !== "boolean") continue;
    const holds = KEYWORDS.get(keyword)?.holds;
    if (holds === "named" && isObject(value)) {
      for (const name in value) {
        const child = value[name];
        if (isSchema(child)) visit(child, [keyword, name]);
      }
    } else if (holds === "schemas") {
      if (isSchema(value)) visit(value, [keyword]);
      if (!Array.isArray(value)) continue;
      for (let index = 0; index < value.length; index++) {
        const child = value[index];
        if (isSchema(child)) visit(child, [keyword, index]);
      }
    }
  }
}

/** The direct subschemas under the keywords that pass `test`. */
export function subschemasOf(schema: JsonObject, test = (_keyword: string): boolean => true): Schema[] {
  const children: Schema[] = [];
  forEachSubschema(schema, (child, [keyword]) => test(keyword as string) && children.push(child));
  return children;
}

/** A copy with each direct subschema replaced. Key order is kept. */
export function mapSubschemas(schema: JsonObject, change: (child: Schema, path: Path) => Json): JsonObject {
  return mapValues(schema, (value, keyword) => mapKeywordValue(keyword, value, change));
}

/** One keyword's value, with each subschema replaced. It is `value` itself where the keyword holds none. */
export function mapKeywordValue(
  keyword: string,
  value: Json,
  change: (child: Schema, path: Path) => Json,
): Json {
  const holds = KEYWORDS.get(keyword)?.holds;
  if (holds === "named" && isObject(value)) {
    return mapValues(value, (child, name) => (isSchema(child) ? change(child, [keyword, name]) : child));
  }
  if (holds !== "schemas") return value;
  if (Array.isArray(value))
    return value.map((child, i) => (isSchema(child) ? change(child, [keyword, i]) : child));
  return isSchema(value) ? change(value, [keyword]) : value;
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

/** The pointers of the object schemas, at or below this one, that pass a test. */
export function pointersWhere(
  schema: Schema,
  test: (node: JsonObject, pointer: string) => boolean,
): string[] {
  const pointers: string[] = [];
  walkSchema(schema, (node, pointer) => isObject(node) && test(node, pointer) && pointers.push(pointer));
  return pointers;
}

export function propertiesOf(schema: Json | undefined): JsonObject {
  return isObject(schema) && isObject(schema.properties) ? schema.properties : {};
}

export function requiredOf(schema: Json | undefined): string[] {
  if (!isObject(schema) || !Array.isArray(schema.required)) return [];
  return schema.required.filter((name) => typeof name === "string");
}

/** The most items that an array may have. `rest` is the schema of those after its tuple. */
export function maxItemsOf({ maxItems }: JsonObject, tuple: Json[], rest: Json | undefined): number {
  return Math.min(
    rest === false ? tuple.length : Infinity,
    typeof maxItems === "number" ? maxItems : Infinity,
  );
}

/** A copy without these keywords, at any depth. */
export function withoutKeywords(schema: Schema, ...keywords: string[]): Schema {
  if (!isObject(schema)) return schema;
  return mapSubschemas(omit(schema, ...keywords), (child) => withoutKeywords(child, ...keywords));
}
