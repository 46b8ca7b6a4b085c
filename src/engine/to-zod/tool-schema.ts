import type * as z from "zod";

type Fields = Record<string, z.ZodType>;
type Mask = Record<string, true>;

/**
 * A converted tool schema, which `registerTool` takes. Any key may be named. `Known` holds those that a handler
 * sees with their types: the keys of an `as const` source, and those from `.extend()`.
 */
export type ToolSchema<Known extends Fields = Record<never, never>> = {
  shape: Fields;
  extend<More extends Fields>(shape: More): ToolSchema<Omit<Known, keyof More> & More>;
  omit<Keys extends Mask>(keys: Keys): ToolSchema<Omit<Known, keyof Keys>>;
  pick<Keys extends Mask>(keys: Keys): ToolSchema<Pick<Known, keyof Keys & keyof Known>>;
} & z.ZodObject<Known, z.core.$loose>;

/** A converted schema that may accept more than objects. Changing its keys narrows it to objects. */
export type OpenSchema<Value = unknown> = z.ZodType<Value> & Pick<ToolSchema, "extend" | "omit" | "pick">;

/**
 * Converted from a source that is known only at run time. A handler gets a record, since MCP sends nothing else,
 * but a parse of your own may give any value.
 */
export type RuntimeSchema = Pick<z.ZodType, "parse" | "parseAsync" | "safeParse" | "safeParseAsync"> &
  OpenSchema<Record<string, unknown>>;
