import fc from "fast-check";
import { expect, test } from "vitest";
import { DIALECTS } from "../schema/dialect.ts";
import { jsonSchema, jsonValue } from "../schema/testing/arbitraries.ts";
import { oracleFor } from "../schema/testing/oracle.ts";
import { createValidator } from "../schema/validator.ts";
import { zodSource } from "./code/module.ts";
import { toZod } from "./index.ts";
import { publish } from "./testing/publish.ts";
import { runSource } from "./testing/run-source.ts";

const values = fc.array(jsonValue, { minLength: 12, maxLength: 12 });
const numRuns = Number(process.env.RUNS ?? 200);

test.each(DIALECTS)(
  "%s: the reference validator, zod, both published schemas and the generated source agree with an independent validator",
  async (dialect) => {
    const seen = { true: 0, false: 0 };
    const property = fc.asyncProperty(jsonSchema(dialect), values, async (schema, samples) => {
      const oracle = await oracleFor(schema, dialect);
      const converted = toZod(schema, { dialect });
      const generated = runSource(zodSource(schema, { dialect }));
      for (const target of ["draft-2020-12", "draft-7"]) {
        expect(publish(generated, target)).toEqual(publish(converted, target));
      }
      const [modern, old] = [publish(converted), publish(converted, "draft-7")].map((s) =>
        createValidator(s),
      );
      const reference = createValidator(schema, { dialect });
      for (const value of samples) {
        const valid = oracle(value);
        seen[valid]++;
        const result = converted.safeParse(value);
        expect({
          value,
          reference: reference(value).valid,
          direct: result.success,
          modern: modern(value).valid,
          old: old(value).valid,
          generated: generated.safeParse(value).success,
        }).toEqual({ value, reference: valid, direct: valid, modern: valid, old: valid, generated: valid });
        if (valid) expect(result.data).toEqual(value);
      }
    });
    await fc.assert(property, { seed: 20261225, numRuns });
    expect(Math.min(seen.true, seen.false)).toBeGreaterThan(numRuns * 2);
  },
  120_000,
);
