import type * as z from "zod";
import type { OpenSchema } from "../tool-schema.ts";

const METHODS = ["extend", "omit", "pick"] as const;
type Methods = Record<(typeof METHODS)[number], (keys: never) => unknown>;

/**
 * A root that leaves out `type: "object"` accepts other values too, so it is no zod object. Whoever changes
 * its keys means the objects that it accepts, and is handed on to the schema of those.
 */
export function lendObjectMethods(schema: z.ZodType, asObject: () => Methods): OpenSchema {
  for (const name of METHODS) {
    Object.defineProperty(schema, name, { value: (keys: never) => asObject()[name](keys) });
  }
  return schema as OpenSchema;
}
