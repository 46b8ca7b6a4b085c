import type { JsonObject } from "../json/value.ts";
import { IN_PLACE } from "./normal-form.ts";

/** The keywords of the normal form that constrain values of one type and let all others pass. */
const KEYWORDS_BY_TYPE = {
  object: [
    "properties",
    "required",
    "additionalProperties",
    "patternProperties",
    "propertyNames",
    "minProperties",
    "maxProperties",
  ],
  array: [
    "items",
    "prefixItems",
    "minItems",
    "maxItems",
    "uniqueItems",
    "contains",
    "minContains",
    "maxContains",
  ],
  string: ["minLength", "maxLength", "pattern"],
  number: ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
} as const;

export const TYPED_KEYWORDS: ReadonlySet<string> = new Set(Object.values(KEYWORDS_BY_TYPE).flat());

/** The only keywords that zod cannot express: they depend on what other subschemas looked at. */
export const UNEVALUATED = ["unevaluatedProperties", "unevaluatedItems"] as const;

const CONSTRAINTS: ReadonlySet<string> = new Set([
  ...TYPED_KEYWORDS,
  ...IN_PLACE,
  ...UNEVALUATED,
  "type",
  "enum",
  "const",
  "$ref",
  "dependentRequired",
]);

/** Any other keyword is an annotation. */
export function isConstraint(keyword: string): boolean {
  return CONSTRAINTS.has(keyword);
}

export function constraintsOf(node: JsonObject): string[] {
  return Object.keys(node).filter(isConstraint);
}
