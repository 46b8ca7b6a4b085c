/** Numbers beyond 2^53. Every step that runs on JavaScript rounds them, and all other steps keep them. */
import type { RoutedTool } from "../clients/routed-tool.ts";
import type { Converter } from "../hosts/converters/types.ts";
import { type Digits, digitsBelow, largeNumbers } from "../json/digits.ts";
import { joinPointer } from "../json/pointer.ts";
import { withSubstitutes } from "../json/substitutes.ts";
import type { Json, JsonObject } from "../json/value.ts";
import { createValidator, type Leniency, type Validator } from "../schema/validator.ts";
import type { PreparedTool } from "./types.ts";

/** True if zod runs. A server that is known only by its published schema may be written in any language. */
export function isJavaScriptServer({ id }: Pick<Converter, "id">): boolean {
  return id !== "none" && id !== "captured";
}

/** True if zod validates the tool's calls. From the inside, that needs the tool to be followed back to its zod. */
export function runsZod({ converter, hosted }: Pick<PreparedTool, "converter" | "hosted">): boolean {
  return (
    isJavaScriptServer(converter) && (converter.id !== "inside" || !hosted || hosted.inside !== undefined)
  );
}

/** The client stage nearest to the model that runs on JavaScript, and so rounds large numbers first. */
export function roundingStage({ steps }: RoutedTool): RoutedTool["steps"][number]["stage"] | undefined {
  return steps.findLast(({ stage }) => stage.javascript)?.stage;
}

/** The exact text of large numbers in the input schema. Undefined if the converter or the client rounds them. */
export function schemaDigits(
  { tool, converter }: PreparedTool,
  routed?: RoutedTool | null,
): Digits | undefined {
  if (!tool.digits || converter.id !== "none" || (routed && roundingStage(routed))) return undefined;
  return digitsBelow(tool.digits, "/inputSchema");
}

/** The entries of `digits` whose number is still at the same location in `value`. */
export function digitsLeft(value: Json, digits: Digits): Digits {
  const pointers = largeNumbers(value).map(({ path }) => joinPointer("", ...path));
  return Object.fromEntries(
    pointers.flatMap((pointer) => (digits[pointer] ? [[pointer, digits[pointer]]] : [])),
  );
}

/** Validates a call against the source schema, comparing large numbers by their exact digits. */
export function validateExactly(
  { tool }: PreparedTool,
  call: JsonObject,
  digits: Digits,
  leniency?: Leniency,
): ReturnType<Validator> {
  // Large numbers are replaced by smaller ones in the same order, which is not enough to check `multipleOf`.
  if (Object.keys(digits).length > 0 && JSON.stringify(tool.inputSchema).includes('"multipleOf":'))
    return {
      valid: null,
      issues: [{ path: [], message: "has a number beyond 2^53, so `multipleOf` is not checked" }],
    };
  const { values, restore } = withSubstitutes([
    { value: tool.inputSchema, digits: digitsBelow(tool.digits, "/inputSchema") },
    { value: call, digits },
  ]);
  const [schema, args] = values as [JsonObject, JsonObject];
  const { valid, issues } = createValidator(schema, leniency)(args);
  return { valid, issues: issues.map((issue) => ({ ...issue, message: restore(issue.message) })) };
}
