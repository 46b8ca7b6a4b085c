import type { JsonError } from "json-schema-library";
import { type Json, type JsonObject, jsonTypeOf } from "../json/value.ts";
import { declaredTypes, describeType } from "./types.ts";

const LIMITS: Record<string, [keyword: string, wording: string]> = {
  "minimum-error": ["minimum", "must be at least %"],
  "maximum-error": ["maximum", "must be at most %"],
  "exclusive-minimum-error": ["exclusiveMinimum", "must be greater than %"],
  "exclusive-maximum-error": ["exclusiveMaximum", "must be less than %"],
  "multiple-of-error": ["multipleOf", "must be a multiple of %"],
  "min-length-error": ["minLength", "must have at least % characters"],
  "min-length-one-error": ["minLength", "must not be empty"],
  "max-length-error": ["maxLength", "must have at most % characters"],
  "min-items-error": ["minItems", "must have at least % items"],
  "min-items-one-error": ["minItems", "must not be empty"],
  "max-items-error": ["maxItems", "must have at most % items"],
  "min-properties-error": ["minProperties", "must have at least % keys"],
  "max-properties-error": ["maxProperties", "must have at most % keys"],
  "pattern-error": ["pattern", "must match %"],
  "const-error": ["const", "must be %"],
  "enum-error": ["enum", "must be one of %"],
};

const PHRASES: Record<string, string> = {
  "any-of-error": "matches no branch of its `anyOf`",
  "one-of-error": "matches no branch of its `oneOf`",
  "multiple-one-of-error": "matches more than one branch of its `oneOf`",
  "no-additional-properties-error": "is not an allowed key",
  "unevaluated-property-error": "is not an allowed key",
  "unique-items-error": "repeats an earlier item",
  "not-error": "matches a schema that `not` forbids",
  "invalid-data-error": "is not allowed here",
  "ref-error": "meets a `$ref` that leads nowhere",
};

/** Says what is wrong, to follow the name of the value: "must be an object, not a string". */
export function wordIssue(code: string, data: JsonError["data"]): string {
  const schema = data.schema as JsonObject;
  if (code === "type-error") {
    const expected = declaredTypes(schema)?.map(describeType).join(" or ");
    return `must be ${expected ?? "of another type"}, not ${describeType(jsonTypeOf(data.value as Json))}`;
  }
  if (code === "required-property-error") return `lacks the required key ${JSON.stringify(data.key)}`;
  const limit = LIMITS[code];
  if (limit) return limit[1].replace("%", () => abbreviate(JSON.stringify(schema[limit[0]])));
  return PHRASES[code] ?? `fails the check "${code.replace(/-error$/, "").replaceAll("-", " ")}"`;
}

function abbreviate(text: string): string {
  return text.length > 120 ? `${text.slice(0, 119)}…` : text;
}
