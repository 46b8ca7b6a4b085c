import { canonicalJson, isObject, type Json, type JsonObject } from "../../json/value.ts";
import { compilePattern } from "../../schema/pattern.ts";

/** Says whether a value fits a format; true where the format is unknown, or is for another type. */
export type FormatCheck = (format: string, value: string | number) => boolean;

/** A keyword that a value breaks, with Ajv's message. */
export type Breach = [keyword: string, message: string];

/** The bounds, patterns, formats and counts of `node` that a value breaks, in Ajv's order. */
export function brokenLimits(node: JsonObject, value: Json, fitsFormat?: FormatCheck): Breach[] {
  const broken: Breach[] = [];
  const limit = (keyword: string, breaks: (bound: number) => boolean, words: string, unit = ""): void => {
    const bound = node[keyword];
    if (typeof bound === "number" && breaks(bound)) broken.push([keyword, `must ${words} ${bound}${unit}`]);
  };
  const count = (kind: string, size: () => number, unit: string): void => {
    limit(`max${kind}`, (most) => size() > most, "NOT have more than", unit);
    limit(`min${kind}`, (least) => size() < least, "NOT have fewer than", unit);
  };
  const { pattern, format } = node;
  if (typeof value === "number") {
    limit("maximum", (bound) => value > bound, "be <=");
    limit("minimum", (bound) => value < bound, "be >=");
    limit("exclusiveMaximum", (bound) => value >= bound, "be <");
    limit("exclusiveMinimum", (bound) => value <= bound, "be >");
    limit(
      "multipleOf",
      (step) => value / step !== Number.parseInt(String(value / step), 10),
      "be multiple of",
    );
  } else if (typeof value === "string") {
    count("Length", () => [...value].length, " characters");
    if (typeof pattern === "string" && !compilePattern(pattern)?.test(value)) {
      broken.push(["pattern", `must match pattern "${pattern}"`]);
    }
  } else if (Array.isArray(value)) count("Items", () => value.length, " items");
  else if (isObject(value)) count("Properties", () => Object.keys(value).length, " properties");

  const isFormatted = typeof value === "string" || typeof value === "number";
  if (isFormatted && typeof format === "string" && fitsFormat?.(format, value) === false) {
    broken.push(["format", `must match format "${format}"`]);
  }
  return broken;
}

export function hasDuplicates(items: Json[]): boolean {
  return new Set(items.map(canonicalJson)).size < items.length;
}

/** Ajv's `coerceTypes` table. */
export function coerce(value: Json, type: string): Json | undefined {
  if (typeof value === "object" && value !== null) return undefined;
  if (type === "string") return value === null ? "" : String(value);
  if (type === "null") return value ? undefined : null;
  if (type === "boolean") {
    if (value === "true" || value === 1) return true;
    return value === "false" || value === 0 || value === null ? false : undefined;
  }
  const number = value === "" ? Number.NaN : Number(value);
  return (type === "number" && Number.isFinite(number)) || (type === "integer" && Number.isInteger(number))
    ? number
    : undefined;
}
