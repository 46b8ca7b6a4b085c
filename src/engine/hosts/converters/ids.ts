/** Descriptions of the built-in converters. They are separate from the code, so that the page can list them without loading zod. */
export const CONVERTER_SUMMARIES = {
  none: "No conversion: the catalog is already what the server publishes.",
  opaque: "Unions and objects become z.unknown(), which is published with no type.",
  "loose-object": "Unions and objects become z.looseObject({}), whatever they accept.",
  "object-unions": "z.looseObject({}) where every variant says it is an object, else z.unknown().",
  zod: "zod's own z.fromJSONSchema.",
  faithful: "Wiretype's toZod: loses nothing, and adds type hints.",
  resilient: "faithful, and parses an argument that arrived as JSON text.",
} as const;

export type ConverterId = keyof typeof CONVERTER_SUMMARIES;
export const CONVERTER_IDS = Object.keys(CONVERTER_SUMMARIES) as ConverterId[];
