import type { Tool } from "../../catalog/types.ts";
import { hostVerbatim } from "./none.ts";
import type { Converter } from "./types.ts";

/** A server known only by what it listed. Its published schema stands in for its check. */
export function capturedConverter(published: Tool): Converter {
  return { id: "captured", host: async (_source, options) => hostVerbatim(published, options) };
}
