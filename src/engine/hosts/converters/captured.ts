import type { Tool } from "../../catalog/types.ts";
import { hostVerbatim } from "./none.ts";
import type { Converter } from "./types.ts";

/** A server known only by what it listed. Calls are validated against its published schema. */
export function capturedConverter(published: Tool): Converter {
  return { id: "captured", host: async (_source, options) => hostVerbatim(published, options) };
}
