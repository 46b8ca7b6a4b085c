import type { ZodType } from "zod";
import { type Json, type JsonObject, mapValues } from "../../json/value.ts";
import { propertiesOf, requiredOf } from "../../schema/walk.ts";
import type { ToZodOptions, ToZodWarning } from "../../to-zod/options.ts";
import { hostOutput, hostTool } from "../servers/host.ts";
import { failureOf } from "./failure.ts";
import type { Converter, ConvertOptions, HostedTool, ZodInput } from "./types.ts";

type ConvertSchema = (
  schema: JsonObject,
  options: ConvertOptions & Pick<ToZodOptions, "onWarning">,
  side: "input" | "output",
) => ZodInput;

/** A converter whose zod is published and called through the real SDK. */
export function zodConverter(id: string, convert: ConvertSchema): Converter {
  return {
    id,
    async host({ outputSchema: source, ...tool }, options) {
      const notes: ToZodWarning[] = [];
      const { sdk = 1 } = options;
      const input = convert(tool.inputSchema, { ...options, onWarning: (note) => notes.push(note) }, "input");
      const hosted: HostedTool = { ...(await hostTool(tool, input, sdk)), notes };
      hosted.answer = async (result) => (await hostOutput(tool.name, undefined, sdk)).answer(result);
      if (!source) return hosted;
      try {
        const { outputSchema, answer } = await hostOutput(tool.name, convert(source, options, "output"), sdk);
        return {
          ...hosted,
          answer,
          published: { ...hosted.published, ...(outputSchema && { outputSchema }) },
        };
      } catch (error) {
        // Only the output schema failed, so calls can still be checked.
        return { ...hosted, outputFailure: failureOf(error) };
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
