import type { ZodType } from "zod";
import { type Json, type JsonObject, mapValues } from "../../json/value.ts";
import { propertiesOf, requiredOf } from "../../schema/walk.ts";
import { hostTool } from "../servers/host.ts";
import type { ConversionNote, Converter, ConvertOptions, ZodInput } from "./types.ts";

type ConvertTool = (
  schema: JsonObject,
  options: ConvertOptions,
  note: (note: ConversionNote) => void,
) => ZodInput;

/** A converter whose zod is published and called through the real SDK. */
export function zodConverter(id: string, convert: ConvertTool): Converter {
  return {
    id,
    async host(tool, options) {
      const notes: ConversionNote[] = [];
      const input = convert(tool.inputSchema, options, (note) => notes.push(note));
      return { ...(await hostTool(tool, input, options.sdk ?? 1)), notes };
    },
  };
}

/** A raw shape from a function that sees one top-level property at a time. */
export function toShape(
  schema: JsonObject,
  convertProperty: (property: Json, name: string) => ZodType,
): Record<string, ZodType> {
  const required = requiredOf(schema);
  return mapValues(propertiesOf(schema), (property, name) => {
    const converted = convertProperty(property, name);
    return required.includes(name) ? converted : converted.optional();
  });
}
