import * as z from "zod";
import type { JsonObject } from "../../json/value.ts";
import { isMultiple } from "../../schema/multiple.ts";
import type { Plan } from "../zod/assertion.ts";
import { blueprint } from "../zod/internals.ts";

export function planNumber(node: JsonObject, integer: boolean): Plan {
  const checks: z.core.$ZodCheck<number>[] = integer ? [integerCheck()] : [];
  if (typeof node.minimum === "number") checks.push(z.gte(node.minimum));
  if (typeof node.maximum === "number") checks.push(z.lte(node.maximum));
  if (typeof node.exclusiveMinimum === "number") checks.push(z.gt(node.exclusiveMinimum));
  if (typeof node.exclusiveMaximum === "number") checks.push(z.lt(node.exclusiveMaximum));
  if (typeof node.multipleOf === "number" && node.multipleOf > 0) checks.push(multipleCheck(node.multipleOf));
  return { base: blueprint(z.ZodNumber, { type: "number", checks }), assertions: [] };
}

/** `.int()` rejects integers from 2^53 on. */
function integerCheck(): z.core.$ZodCheck<number> {
  return z.check<number>(({ value, issues }) => {
    if (!Number.isInteger(value)) issues.push({ code: "invalid_type", expected: "int", input: value });
  });
}

/** `.multipleOf()` has a tolerance, within which every large number is a multiple of everything. */
function multipleCheck(divisor: number): z.core.$ZodCheck<number> {
  return z.check<number>(({ value, issues }) => {
    if (!isMultiple(value, divisor)) issues.push({ code: "not_multiple_of", divisor, input: value });
  });
}
