import * as z from "zod";
import type { JsonObject } from "../../json/value.ts";
import { compilePattern } from "../../schema/pattern.ts";
import type { Builder, Plan } from "../zod/assertion.ts";
import { blueprint } from "../zod/internals.ts";
import { formatCheck } from "./format.ts";

export function planString(node: JsonObject, builder: Builder): Plan {
  const checks: z.core.$ZodCheck<string>[] = [];
  if (typeof node.minLength === "number") checks.push(z.minLength(node.minLength));
  if (typeof node.maxLength === "number") checks.push(z.maxLength(node.maxLength));
  if (typeof node.pattern === "string") checks.push(z.regex(compilePattern(node.pattern) as RegExp));
  const format = builder.assertFormats ? formatCheck(node.format) : undefined;
  if (format) checks.push(format);
  return { base: blueprint(z.ZodString, { type: "string", checks }), assertions: [] };
}
