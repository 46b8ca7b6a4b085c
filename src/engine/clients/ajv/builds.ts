import { isObject, type Json } from "../../json/value.ts";
import { DIALECT_URIS } from "../../schema/dialect.ts";

/** The dialect of one of Ajv's classes. A class reads every schema in its dialect, whatever `$schema` says. */
export type AjvBuild = "draft-07" | "2019-09" | "2020-12";

/** From keywords to the JavaScript types that their values may have; none listed means any. */
function table(...rows: [keywords: string, types: string][]): [string, string[]][] {
  return rows.flatMap(([keywords, types]) =>
    keywords.split(" ").map((keyword): [string, string[]] => [keyword, types.split(" ").filter(Boolean)]),
  );
}

const COMMON = table(
  ["$comment id const", ""],
  ["$ref format pattern", "string"],
  ["type", "string array"],
  ["nullable uniqueItems", "boolean"],
  ["enum anyOf oneOf allOf required", "array"],
  ["not if then else contains propertyNames", "object boolean"],
  ["additionalProperties", "boolean object"],
  ["dependencies properties patternProperties", "object"],
  ["maximum minimum exclusiveMaximum exclusiveMinimum multipleOf", "number"],
  ["maxLength minLength maxItems minItems maxProperties minProperties", "number"],
);
const OLD_TUPLES = table(["additionalItems", "boolean object"], ["items", "object array boolean"]);
const SINCE_2019 = table(
  ["$dynamicAnchor $dynamicRef $recursiveRef", "string"],
  ["$recursiveAnchor", "boolean"],
  ["maxContains minContains", "number"],
  ["dependentRequired dependentSchemas", "object"],
  ["unevaluatedItems unevaluatedProperties", "boolean object"],
);

/** For each Ajv build, the keywords that it validates, and the JavaScript types that their values may have. */
export const KEYWORD_TYPES: Record<AjvBuild, ReadonlyMap<string, string[]>> = {
  "draft-07": new Map([...COMMON, ...OLD_TUPLES]),
  "2019-09": new Map([...COMMON, ...OLD_TUPLES, ...SINCE_2019]),
  "2020-12": new Map([
    ...COMMON,
    ...SINCE_2019,
    ...table(["prefixItems", "array"], ["items", "object boolean"]),
  ]),
};

/** True for a schema with nothing to validate. Ajv skips it, and any `anyOf` or `if` that then cannot fail. */
export function isAlwaysValid(schema: Json | undefined, build: AjvBuild): boolean {
  if (!isObject(schema)) return schema !== false && schema !== null;
  return !Object.keys(schema).some((keyword) => KEYWORD_TYPES[build].has(keyword));
}

/** True for the addresses under which a build knows its own meta-schema. */
export function isMetaSchema(address: string, build: AjvBuild): boolean {
  const bare = (uri: string): string => uri.replace(/#$/, "");
  return [DIALECT_URIS[build], "http://json-schema.org/schema"].map(bare).includes(bare(address));
}
