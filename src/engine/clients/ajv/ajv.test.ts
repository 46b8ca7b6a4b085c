import Ajv from "ajv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonValue, toolSchema } from "../../schema/testing/arbitraries.ts";
import { whyAjvRejects } from "./compiles.ts";
import { runAjv } from "./run.ts";

function compile(ajv, schema) {
  try {
    return ajv.compile(schema);
  } catch {
    return undefined;
  }
}

test.each([true, false])(
  "verdicts and values are those of the real Ajv, with coerceTypes %s",
  (coerceTypes) => {
    const ajv = new Ajv({ coerceTypes, logger: false });
    let compared = 0;
    const check = (schema, values) => {
      const validate = compile(ajv, schema);
      expect(whyAjvRejects(schema, true) === undefined).toBe(validate !== undefined);
      for (const v of validate ? values : []) {
        const real = structuredClone({ v });
        const valid = validate(real);
        const ours = runAjv(schema, { v }, { coerceTypes });
        expect(ours.valid).toBe(valid);
        if (valid) expect(ours.value).toEqual(real);
        compared++;
      }
    };
    const values = fc.array(jsonValue, { minLength: 1, maxLength: 30, size: "max" });
    fc.assert(fc.property(toolSchema("draft-07"), values, check), { seed: 1, numRuns: 300 });
    expect(compared).toBeGreaterThan(1000);
  },
);

test.each([
  {},
  { $schema: "http://json-schema.org/draft-07/schema#" },
  { $schema: "http://json-schema.org/draft-04/schema#" },
  { $schema: "https://json-schema.org/draft/2019-09/schema" },
  { format: "date" },
  { "x-vendor": 1 },
  { prefixItems: [{}] },
  { nullable: true },
  { id: "a" },
  { pattern: "\\_" },
  { $ref: "#/$defs/missing" },
  { $defs: { unused: { format: "date" } } },
  { if: { type: "string" } },
  { additionalItems: false },
  { enum: [] },
  { deprecated: true, examples: [1], contentMediaType: "text/plain" },
])("%j compiles if and only if the real Ajv compiles it", (schema) => {
  for (const strictSchema of [true, false]) {
    const validate = compile(new Ajv({ strictSchema, logger: false }), schema);
    expect(whyAjvRejects(schema, strictSchema) === undefined).toBe(validate !== undefined);
  }
});
