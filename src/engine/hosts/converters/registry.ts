import { getOwn } from "../../json/value.ts";
import { CONVERTER_IDS, type ConverterId } from "./ids.ts";
import { none } from "./none.ts";
import type { Converter } from "./types.ts";

/** Each loads on first use, so that the page and the CLI load zod and the SDK only when they convert. */
const LOADERS: Record<Exclude<ConverterId, "none">, () => Promise<Converter>> = {
  opaque: async () => (await import("./shallow.ts")).opaque,
  "loose-object": async () => (await import("./shallow.ts")).looseObject,
  "object-unions": async () => (await import("./shallow.ts")).objectUnions,
  zod: async () => (await import("./from-json-schema.ts")).fromJsonSchema,
  faithful: async () => (await import("./faithful.ts")).faithful,
  resilient: async () => (await import("./faithful.ts")).resilient,
};

/** Takes a built-in converter's id, or a converter as it is. */
export function getConverter(converter: ConverterId | Converter = "none"): Converter {
  if (typeof converter !== "string") return converter;
  if (converter === "none") return none;
  const load = getOwn(LOADERS, converter);
  if (!load) throw new Error(`Unknown converter "${converter}". Choose from: ${CONVERTER_IDS.join(", ")}.`);
  return {
    id: converter,
    host: async (tool, options) => (await load()).host(tool, options),
    code: async (...params) => (await (await load()).code?.(...params)) ?? "",
  };
}
