import { isObject, type Json, type JsonObject, jsonEqual, omit } from "../../json/value.ts";
import { printTypes } from "../../to-zod/code/typed.ts";

/** Marks a part that zod's own methods cannot publish. Printed code has this character only as an escape. */
const NOT_PLAIN = "\0";
const giveUp = (): string => NOT_PLAIN;

/** Uses only the part of the code printer that does not load zod. How a union is published depends on the version. */
function print(node: Json): string {
  if (!isObject(node) || typeof node.type !== "string") return NOT_PLAIN;
  const printed = printTypes(node, { print, use: giveUp, refer: giveUp });
  return printed && jsonEqual(printed.publishes, node) ? printed.source : NOT_PLAIN;
}

/** Matches the bounds that `z.int()` has already. */
const SAFE_BOUNDS = /(?<=z\.int\(\)\S*)\.m(in|ax)\(-?9007199254740991\)/g;

/** The zod 4 that publishes exactly this schema of a property, on one line. */
export function printZod(schema: JsonObject, isOptional: boolean): string | undefined {
  const source = print(omit(schema, "default")).replace(SAFE_BOUNDS, "");
  const optional = isOptional ? ".optional()" : "";
  const suffix = schema.default === undefined ? optional : `.default(${JSON.stringify(schema.default)})`;
  return source.includes(NOT_PLAIN) ? undefined : source.replace(/\n\s*/g, " ") + suffix;
}
