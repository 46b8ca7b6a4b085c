import * as z from "zod";
import { getOwn, type Json, type JsonObject } from "../../json/value.ts";
import { isMultiple } from "../../schema/multiple.ts";
import { compilePattern } from "../../schema/pattern.ts";
import type { Builder, Plan } from "../zod/assertion.ts";
import { blueprint } from "../zod/internals.ts";

export function planNumber(node: JsonObject, integer: boolean): Plan {
  const checks: z.core.$ZodCheck<number>[] = integer ? [integerCheck()] : [];
  if (typeof node.minimum === "number") checks.push(z.gte(node.minimum));
  if (typeof node.maximum === "number") checks.push(z.lte(node.maximum));
  if (typeof node.exclusiveMinimum === "number") checks.push(z.gt(node.exclusiveMinimum));
  if (typeof node.exclusiveMaximum === "number") checks.push(z.lt(node.exclusiveMaximum));
  if (typeof node.multipleOf === "number" && node.multipleOf > 0) checks.push(multipleCheck(node.multipleOf));
  return { base: blueprint(z.ZodNumber, { type: "number", checks }) };
}

/** Checks for an integer. zod's `.int()` would reject integers from 2^53 on. */
function integerCheck(): z.core.$ZodCheck<number> {
  return z.check<number>(({ value, issues }) => {
    if (!Number.isInteger(value)) issues.push({ code: "invalid_type", expected: "int", input: value });
  });
}

/** Checks `multipleOf` exactly. zod's `.multipleOf()` has a tolerance that lets every large number pass. */
function multipleCheck(divisor: number): z.core.$ZodCheck<number> {
  return z.check<number>(({ value, issues }) => {
    if (!isMultiple(value, divisor)) issues.push({ code: "not_multiple_of", divisor, input: value });
  });
}

export function planString(node: JsonObject, builder: Builder): Plan {
  const checks: z.core.$ZodCheck<string>[] = [];
  if (typeof node.minLength === "number") checks.push(z.minLength(node.minLength));
  if (typeof node.maxLength === "number") checks.push(z.maxLength(node.maxLength));
  if (typeof node.pattern === "string") checks.push(z.regex(compilePattern(node.pattern) as RegExp));
  const format = builder.assertFormats ? formatCheck(node.format) : undefined;
  if (format) checks.push(format);
  return { base: blueprint(z.ZodString, { type: "string", checks }) };
}

/** RFC 3339. zod's own patterns reject lower case and leap seconds, and its `time` has no offset. */
const TIME = /^([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?(z|[+-]([01]\d|2[0-3]):[0-5]\d)$/i;
const URI_CHARACTERS = /^([\w\-.~:/?#[\]@!$&'()*+,;=]|%[\da-f]{2})*$/i;

const isDate = (text: string): boolean => z.regexes.date.test(text);

const FORMATS: Record<string, (text: string) => boolean> = {
  date: isDate,
  time: (text) => TIME.test(text),
  "date-time": (text) => isDate(text.slice(0, 10)) && /t/i.test(text.charAt(10)) && TIME.test(text.slice(11)),
  duration: (text) => z.regexes.duration.test(text),
  email: (text) => z.regexes.html5Email.test(text),
  hostname: (text) => z.regexes.hostname.test(text),
  ipv4: (text) => z.regexes.ipv4.test(text),
  ipv6: (text) => /^[\da-f:.]+$/i.test(text) && URL.canParse(`http://[${text}]`),
  uri: (text) => /^[a-z][a-z\d+.-]*:/i.test(text) && URI_CHARACTERS.test(text),
  "uri-reference": (text) => URI_CHARACTERS.test(text),
  uuid: (text) => z.regexes.guid.test(text),
  "json-pointer": (text) => /^(\/([^~/]|~[01])*)*$/.test(text),
  regex: (text) => compilePattern(text) !== undefined,
};

/** Undefined for a format that is not known: it stays an annotation. */
function formatCheck(format: Json | undefined): z.core.$ZodCheck<string> | undefined {
  if (typeof format !== "string") return undefined;
  const test = getOwn(FORMATS, format);
  return test && z.stringFormat(format, test);
}
