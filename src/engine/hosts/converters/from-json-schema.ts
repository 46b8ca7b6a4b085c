import * as z from "zod";
import type { JsonObject } from "../../json/value.ts";
import { MAX_INLINED_PARTS, measureInlined, TOO_DEEP } from "../../schema/inlined.ts";
import { refsOf } from "../../schema/refs.ts";
import { literal, moduleText } from "../../to-zod/code/source-text.ts";
import { ToZodError } from "../../to-zod/error.ts";
import type { Converter } from "./types.ts";
import { zodConverter } from "./zod-converter.ts";

export const fromJsonSchema: Converter = {
  ...zodConverter("zod", convert),
  code: async (tool) => moduleText(`z.fromJSONSchema(${literal(tool.inputSchema)})`),
};

/** Converts with `z.fromJSONSchema`. Checks the size first: zod inlines every `$ref`, which can crash the process. */
function convert(schema: JsonObject): z.ZodType {
  const { parts, tooDeepAt } = measureInlined(refsOf(schema));
  if (tooDeepAt !== undefined) throw new ToZodError(tooDeepAt, TOO_DEEP);
  if (parts > MAX_INLINED_PARTS) {
    throw new ToZodError("", "has `$ref`s that zod would write out into over a million parts");
  }
  return z.fromJSONSchema(schema);
}
