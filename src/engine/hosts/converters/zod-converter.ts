import type { ZodType } from "zod";
import { type Json, type JsonObject, mapValues } from "../../json/value.ts";
import { propertiesOf, requiredOf } from "../../schema/walk.ts";
import { hostOutput, hostTool } from "../servers/host.ts";
import { failureOf } from "./failure.ts";
import type { ConversionNote, Converter, ConvertOptions, HostedTool, ZodInput } from "./types.ts";

type ConvertTool = (
  schema: JsonObject,
  options: ConvertOptions,
  note: (note: ConversionNote) => void,
  side: "input" | "output",
) => ZodInput;

/** A converter whose zod is published and called through the real SDK. */
export function zodConverter(id: string, convert: ConvertTool): Converter {
  return {
    id,
    async host(tool, options) {
      const notes: ConversionNote[] = [];
      const { sdk = 1 } = options;
      const input = convert(tool.inputSchema, options, (note) => notes.push(note), "input");
      const { published, ...hosted } = await hostTool(tool, input, sdk);
      const { outputSchema: source, ...withoutOutput } = published;
      const answer: HostedTool["answer"] = async (result) =>
        (await hostOutput(tool.name, undefined, sdk)).answer(result);
      const inputOnly = { ...hosted, published: withoutOutput, notes, answer };
      if (!source) return inputOnly;
      try {
        const output = convert(source, options, () => {}, "output");
        const { outputSchema, answer } = await hostOutput(tool.name, output, sdk);
        return {
          ...inputOnly,
          answer,
          published: { ...withoutOutput, ...(outputSchema && { outputSchema }) },
        };
      } catch (error) {
        // Only the output schema failed, so calls can still be checked.
        return { ...inputOnly, outputFailure: failureOf(error) };
      }
    },
  };
}

/** Builds a zod raw shape (a plain object of schemas) by converting each top-level property. */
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
