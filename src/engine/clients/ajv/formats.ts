import { fullFormats } from "ajv-formats/dist/formats.js";
import type { Json } from "../../json/value.ts";

type Test = RegExp | ((value: Json) => boolean);

const FORMATS = new Map(
  Object.entries(fullFormats) as [string, true | Test | { type?: string; validate: Test }][],
);

/** The real tests of `ajv-formats`, which need no `eval`. True if the format is unknown, or is for another type. */
export function fitsFormat(name: string, value: Json): boolean {
  const format = FORMATS.get(name) ?? true;
  if (format === true) return true;
  const { type = "string", validate } = "validate" in format ? format : { validate: format };
  if (typeof value !== type) return true;
  return validate instanceof RegExp ? validate.test(String(value)) : validate(value);
}

/** True for a format that rejects some strings. */
export function isStringFormat(name: string): boolean {
  return !fitsFormat(name, "\\~(");
}
