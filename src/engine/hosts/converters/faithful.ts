import { zodSource } from "../../to-zod/code/module.ts";
import { toZod } from "../../to-zod/index.ts";
import type { ToZodOptions } from "../../to-zod/options.ts";
import type { Converter, ConvertOptions } from "./types.ts";
import { zodConverter } from "./zod-converter.ts";

function toolConverter(id: "faithful" | "resilient"): Converter {
  const optionsFor = ({ danglingRefs, oneOf }: ConvertOptions): ToZodOptions => ({
    tool: true,
    resilient: id === "resilient",
    danglingRefs,
    oneOf,
  });
  return {
    ...zodConverter(id, (schema, options, onWarning, side) =>
      toZod(schema, {
        ...optionsFor(options),
        onWarning,
        ...(side === "output" && { tool: false, resilient: false }),
      }),
    ),
    code: async (tool, options) => zodSource(tool.inputSchema, optionsFor(options)),
  };
}

export const faithful = toolConverter("faithful");
export const resilient = toolConverter("resilient");
