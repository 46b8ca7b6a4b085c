import * as z from "zod";
import { literal, moduleText } from "./source-text.ts";
import type { Converter } from "./types.ts";
import { zodConverter } from "./zod-converter.ts";

export const fromJsonSchema: Converter = {
  ...zodConverter("zod", (schema) => z.fromJSONSchema(schema)),
  code: async (tool) => moduleText(`z.fromJSONSchema(${literal(tool.inputSchema, "")})`),
};
