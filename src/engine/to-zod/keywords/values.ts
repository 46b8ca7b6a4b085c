import * as z from "zod";
import { type Json, jsonEqual } from "../../json/value.ts";
import { type Assertion, type Plan, reject } from "../zod/assertion.ts";

export type Primitive = string | number | boolean | null;

export function isPrimitive(value: Json): value is Primitive {
  return value === null || typeof value !== "object";
}

export function planValues(values: Json[]): Plan {
  if (values.length === 0) return { base: z.never() };
  if (values.length > 1 && values.every((value) => typeof value === "string"))
    return { base: z.enum(values) };
  if (values.every(isPrimitive)) return { base: z.literal(values) };
  // `z.literal` compares objects by identity.
  const equalsOne: Assertion = (input, payload) => {
    if (values.some((value) => jsonEqual(value, input))) return;
    reject(payload, input, `Invalid option: expected ${values.map((v) => JSON.stringify(v)).join(" or ")}`);
  };
  return { base: z.unknown(), assertions: [equalsOne] };
}
