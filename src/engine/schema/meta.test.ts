import Ajv from "ajv";
import Ajv2019 from "ajv/dist/2019.js";
import Ajv2020 from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { metaErrors } from "./meta.ts";

const KEYWORDS =
  `$id $ref $anchor $defs definitions title description examples type enum const required properties
  patternProperties additionalProperties propertyNames dependencies dependentRequired dependentSchemas items prefixItems
  additionalItems contains minContains unevaluatedItems uniqueItems minItems maxLength pattern format minimum multipleOf
  exclusiveMinimum allOf anyOf oneOf not if then readOnly deprecated nullable constructor`.split(/\s+/);
const BAD = { type: 1 };
const VALUES = [
  ...[null, true, 0, -1, 1.5, "string", "#a", "1"],
  ...[[], ["string"], ["string", "string"], [1], [{}], [BAD]],
  ...[{}, BAD, { a: {} }, { a: BAD }, { a: ["b"] }],
];

test.each([
  ["draft-07", Ajv],
  ["2019-09", Ajv2019],
  ["2020-12", Ajv2020],
])("the verdicts for %s are those of its real meta-schema", (dialect, Validator) => {
  const ajv = new Validator({ validateFormats: false });
  const schemas = KEYWORDS.flatMap((keyword) => VALUES.map((value) => ({ not: { [keyword]: value } })));
  const differing = schemas.filter(
    (schema) => ajv.validateSchema(schema) !== (metaErrors(schema, dialect).length === 0),
  );
  expect(differing).toEqual([]);
});

test("an error names the subschema and the keyword, by the dialect's own rules", () => {
  const schema = { properties: { "a/b": { minimum: 0, exclusiveMinimum: true } } };
  expect(metaErrors(schema, "draft-04")).toEqual([]);
  expect(metaErrors(schema, "2020-12")).toEqual([
    {
      pointer: "/properties/a~1b",
      keyword: "exclusiveMinimum",
      message: "`exclusiveMinimum` must be a number, not `true`",
    },
  ]);
});
