import type * as z from "zod";
import type { OpenSchema } from "../tool-schema.ts";

const METHODS = ["extend", "omit", "pick"] as const;
type Methods = Record<(typeof METHODS)[number], (keys: never) => unknown>;

/**
 * A root without `type: "object"` accepts other values too, so it is not a zod object. This adds `.extend()`,
 * `.omit()` and `.pick()`, which first narrow it to objects.
 */
export function addObjectMethods(schema: z.ZodType, asObject: () => Methods): OpenSchema {
  for (const name of METHODS) {
    Object.defineProperty(schema, name, { value: (keys: never) => asObject()[name](keys) });
  }
  return schema as OpenSchema;
}
