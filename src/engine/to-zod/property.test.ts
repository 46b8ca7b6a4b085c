import fc from "fast-check";
import { expect, test } from "vitest";
import { DIALECTS } from "../schema/dialect.ts";
import { createValidator } from "../schema/validator.ts";
import { zodSource } from "./code/module.ts";
import { toZod } from "./index.ts";
import { jsonSchema, jsonValue } from "./testing/arbitraries.ts";
import { publish } from "./testing/publish.ts";
import { runSource } from "./testing/run-source.ts";

const values = fc.array(jsonValue, { minLength: 12, maxLength: 12 });
const numRuns = 200;

test.each(DIALECTS)(
  "%s: zod, both published schemas and the generated source agree with json-schema-library",
  (dialect) => {
    const seen = { true: 0, false: 0 };
    const property = fc.property(jsonSchema(dialect), values, (schema, samples) => {
      const reference = createValidator(schema, { dialect });
      const converted = toZod(schema, { dialect });
      const generated = runSource(zodSource(schema, { dialect }));
      const [modern, old] = [publish(converted), publish(converted, "draft-7")].map((s) =>
        createValidator(s),
      );
      for (const value of samples) {
        const { valid } = reference(value);
        seen[valid]++;
        const result = converted.safeParse(value);
        expect({
          value,
          direct: result.success,
          modern: modern(value).valid,
          old: old(value).valid,
          generated: generated.safeParse(value).success,
        }).toEqual({ value, direct: valid, modern: valid, old: valid, generated: valid });
        if (valid) expect(result.data).toEqual(value);
      }
    });
    fc.assert(property, { seed: 20261225, numRuns });
    expect(Math.min(seen.true, seen.false)).toBeGreaterThan(numRuns * 2);
  },
  120_000,
);
