import { zodSource } from "../../to-zod/code/module.ts";
import { toZod } from "../../to-zod/index.ts";
import type { ToZodOptions } from "../../to-zod/options.ts";
import type { Converter } from "./types.ts";
import { zodConverter } from "./zod-converter.ts";

function toolConverter(id: "faithful" | "resilient"): Converter {
  const optionsFor = ({ danglingRefs, oneOf, onWarning }: ToZodOptions, side?: string): ToZodOptions => {
    const tool = side !== "output";
    return { tool, resilient: tool && id === "resilient", danglingRefs, oneOf, onWarning };
  };
  return {
    ...zodConverter(id, (schema, options, side) => toZod(schema, optionsFor(options, side))),
    code: async (tool, options, side) => zodSource(tool.inputSchema, optionsFor(options, side)),
  };
}

export const faithful = toolConverter("faithful");
export const resilient = toolConverter("resilient");
