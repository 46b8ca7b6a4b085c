/** What becomes of numbers beyond 2^53 on the way. Whatever runs on JavaScript rounds them, and all else keeps them. */
import type { RoutedTool } from "../clients/passage.ts";
import type { Converter } from "../hosts/converters/types.ts";
import { type Digits, digitsBelow, largeNumbers } from "../json/digits.ts";
import { joinPointer } from "../json/pointer.ts";
import { withSubstitutes } from "../json/substitutes.ts";
import type { Json, JsonObject } from "../json/value.ts";
import { createValidator, type Leniency, type Validator } from "../schema/validator.ts";
import type { PreparedTool } from "./types.ts";

/** A converter makes zod. A server without one may be written in any language. */
export function isJavaScriptServer({ id }: Converter): boolean {
  return id !== "none" && id !== "captured";
}

/** The first stage from the model that reads a call with JavaScript. */
export function roundingStage({ steps }: RoutedTool): RoutedTool["steps"][number]["stage"] | undefined {
  return steps.findLast(({ stage }) => stage.javascript)?.stage;
}

/** The digits that are left in the input schema as published or, with a passage, as its model is given it. */
export function schemaDigits(
  { tool, converter }: PreparedTool,
  passage?: RoutedTool | null,
): Digits | undefined {
  if (!tool.digits || converter.id !== "none" || (passage && roundingStage(passage))) return undefined;
  return digitsBelow(tool.digits, "/inputSchema");
}

/** Those of `digits` whose number still stands in its place in `value`. */
export function digitsLeft(value: Json, digits: Digits): Digits {
  const pointers = largeNumbers(value).map(({ path }) => joinPointer("", ...path));
  return Object.fromEntries(
    pointers.flatMap((pointer) => (digits[pointer] ? [[pointer, digits[pointer]]] : [])),
  );
}

/** The source schema's verdict, where two numbers that round to the same still differ. */
export function validateExactly(
  { tool }: PreparedTool,
  call: JsonObject,
  digits: Digits,
  leniency?: Leniency,
): ReturnType<Validator> {
  const { values, restore } = withSubstitutes([
    { value: tool.inputSchema, digits: digitsBelow(tool.digits, "/inputSchema") },
    { value: call, digits },
  ]);
  const [schema, args] = values as [JsonObject, JsonObject];
  const { valid, issues } = createValidator(schema, leniency)(args);
  return { valid, issues: issues.map((issue) => ({ ...issue, message: restore(issue.message) })) };
}
