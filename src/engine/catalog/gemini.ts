/** Gemini's own notation for schemas, with upper-case types and keywords in snake case. */
import {
  getChild,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  jsonEqual,
  mapValues,
  setOwn,
} from "../json/value.ts";

const TYPE_NAME = /^(?:object|array|string|number|integer|boolean|null)$/i;
/** Protocol buffers write these 64-bit counts as strings. */
const COUNTS = /^(?:min|max)(?:Items|Length|Properties)$/;
const SNAKE_CASE =
  /^(?:any_of|additional_properties|property_ordering|(?:min|max)_(?:items|length|properties)|type_|format_)$/;

function keywordOf(key: string): string {
  return SNAKE_CASE.test(key) ? key.replace(/_(.?)/, (_, letter: string) => letter.toUpperCase()) : key;
}

function snakeCase(keyword: string): string {
  const key = keyword.replace(/[A-Z]/, (letter) => `_${letter.toLowerCase()}`);
  return SNAKE_CASE.test(key) ? key : keyword;
}

/** Gemini's own libraries write a member that is not set as null. */
function isUnset(key: string, value: Json): boolean {
  return (value === null && key !== "const") || (keywordOf(key) === "type" && value === "TYPE_UNSPECIFIED");
}

function writtenKey(written: JsonObject, keyword: string): string | undefined {
  return Object.keys(written).find((key) => keywordOf(key) === keyword);
}

/** Applies `change` to the schemas in a keyword's value, each with its counterpart in `other`. */
function mapSchemas(
  keyword: string,
  value: Json,
  other: Json | undefined,
  change: (schema: JsonObject, other: JsonObject) => JsonObject,
): Json {
  const apply = (schema: Json, counterpart: Json | undefined): Json =>
    isObject(schema) ? change(schema, isObject(counterpart) ? counterpart : {}) : schema;
  if (["properties", "$defs"].includes(keyword) && isObject(value))
    return mapValues(value, (schema, name) => apply(schema, getChild(other, name)));
  if (!["items", "anyOf", "oneOf", "allOf", "additionalProperties"].includes(keyword)) return value;
  if (!Array.isArray(value)) return apply(value, other);
  return value.map((schema, i) => apply(schema, getChild(other, i)));
}

function changeType(type: Json, change: (name: string) => string): Json {
  if (Array.isArray(type)) return type.map((name) => changeType(name, change));
  return typeof type === "string" ? change(type) : type;
}

function readValue(keyword: string, value: Json): Json {
  if (keyword === "type")
    return changeType(value, (name) => (TYPE_NAME.test(name) ? name.toLowerCase() : name));
  if (COUNTS.test(keyword) && typeof value === "string" && /^\d+$/.test(value)) return Number(value);
  return mapSchemas(keyword, value, undefined, readGemini);
}

export function readGemini(written: JsonObject): JsonObject {
  const schema: JsonObject = {};
  for (const [key, value] of Object.entries(written)) {
    if (!isUnset(key, value)) setOwn(schema, keywordOf(key), readValue(keywordOf(key), value));
  }
  return schema;
}

/** `root` in the style of `writtenRoot`, which it replaces. */
export function writeGemini(root: JsonObject, writtenRoot: JsonObject): JsonObject {
  const sample = JSON.stringify(writtenRoot);
  const isUpperCase = /"type_?":"[A-Z]+"/.test(sample);
  const isSnakeCase = /"(?:any_of|property_ordering|(?:min|max)_(?:items|length))":/.test(sample);
  const rewrite = (schema: JsonObject, written: JsonObject): JsonObject => {
    const result = Object.fromEntries(Object.entries(written).filter(([key, value]) => isUnset(key, value)));
    for (const [keyword, value] of Object.entries(schema)) {
      const key = writtenKey(written, keyword) ?? (isSnakeCase ? snakeCase(keyword) : keyword);
      const old = getOwn(written, key);
      if (old !== undefined && jsonEqual(readValue(keyword, old), value)) setOwn(result, key, old);
      else if (keyword === "type" && isUpperCase)
        result[key] = changeType(value, (name) => name.toUpperCase());
      else setOwn(result, key, mapSchemas(keyword, value, old, rewrite));
    }
    return result;
  };
  return rewrite(root, writtenRoot);
}

/** Converts a path in the result of `readGemini` to the same path in `written`. */
export function geminiPath(written: Json, path: readonly string[]): string[] {
  let value: Json | undefined = written;
  return path.map((step) => {
    const key = isObject(value) && !Object.hasOwn(value, step) ? (writtenKey(value, step) ?? step) : step;
    value = getChild(value, key);
    return key;
  });
}
