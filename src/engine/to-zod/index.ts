import type * as z from "zod";
import { isObject } from "../json/value.ts";
import type { Schema } from "../schema/walk.ts";
import { builderFor } from "./builder.ts";
import type { Inferred, InferredFields } from "./inferred.ts";
import { isObjectNode } from "./keywords/object.ts";
import { checkOptions, type ToZodOptions } from "./options.ts";
import { objectRoot, readRoot } from "./root.ts";
import type { OpenSchema, RuntimeSchema, ToolSchema } from "./tool-schema.ts";
import { buildObject, deferObject } from "./zod/object.ts";
import { resilient, resilientField } from "./zod/resilient.ts";

type ObjectSource = { type: "object" } | { type: string; properties: object };

/** The result type of `toZod` for a schema that does not declare `type: "object"`. */
type SchemaFor<Source> = [keyof Source] extends [never]
  ? RuntimeSchema
  : string extends keyof Source
    ? RuntimeSchema
    : Source extends { properties: object }
      ? RuntimeSchema
      : OpenSchema<Inferred<Source>>;

/**
 * Converts a JSON Schema into a zod schema that accepts the same values, returns them unchanged, and is
 * published whole by `z.toJSONSchema` and the MCP SDKs.
 *
 * @throws {ToZodError} for a dangling `$ref`, a bad pattern, or a `$ref` cycle that reads no input.
 */
export function toZod<Source extends ObjectSource>(
  schema: Source,
  options?: ToZodOptions,
): ToolSchema<InferredFields<Source>>;
export function toZod<Source extends object | boolean>(
  schema: Source,
  options: ToZodOptions & { tool: true },
): ToolSchema<InferredFields<Source>>;
export function toZod<Source extends object>(schema: Source, options?: ToZodOptions): SchemaFor<Source>;
export function toZod(schema: object | boolean, options?: ToZodOptions): z.ZodType;
export function toZod(schema: object | boolean, options: ToZodOptions = {}): z.ZodType {
  checkOptions(options);
  const root = readRoot(schema, options);
  const converted = buildRoot(root, options);
  if (!isObject(root) || isObjectNode(root)) return converted;
  return addObjectMethods(converted, () => buildRoot(objectRoot(root), options) as z.ZodObject);
}

function buildRoot(root: Schema, options: ToZodOptions): z.ZodType {
  const builder = builderFor(options);
  if (!options.resilient) return isObjectNode(root) ? deferObject(root, builder) : builder.build(root);
  // Each field also parses JSON text, because some servers register only `.shape`.
  return resilient(isObjectNode(root) ? buildObject(root, builder, resilientField) : builder.build(root));
}

const METHODS = ["extend", "omit", "pick"] as const;
type Methods = Record<(typeof METHODS)[number], (keys: never) => unknown>;

/**
 * A root without `type: "object"` accepts other values too, so it is not a zod object. This adds `.extend()`,
 * `.omit()` and `.pick()`, which first narrow it to objects.
 */
function addObjectMethods(schema: z.ZodType, asObject: () => Methods): OpenSchema {
  for (const name of METHODS) {
    Object.defineProperty(schema, name, { value: (keys: never) => asObject()[name](keys) });
  }
  return schema as OpenSchema;
}
