import type * as z from "zod";

type Shape = Record<string, z.ZodType>;
type Mask = Record<string, true>;

/**
 * A converted tool schema, which `registerTool` takes. The source's keys are known only at run time, so
 * any key may be named; `Added` holds the keys from `.extend()`, which a handler sees with their types.
 */
export type ToolSchema<Added extends Shape = Record<never, never>> = {
  shape: Shape;
  extend<More extends Shape>(shape: More): ToolSchema<Omit<Added, keyof More> & More>;
  omit<Keys extends Mask>(keys: Keys): ToolSchema<Omit<Added, keyof Keys>>;
  pick<Keys extends Mask>(keys: Keys): ToolSchema<Pick<Added, keyof Keys & keyof Added>>;
} & z.ZodObject<Added, z.core.$loose>;

/** A converted schema that may accept more than objects. Changing its keys narrows it to objects. */
export type OpenSchema = z.ZodType & Pick<ToolSchema, "extend" | "omit" | "pick">;
