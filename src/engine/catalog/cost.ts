import type { Json } from "../json/value.ts";
import { unusedDefinitions, withoutDefinitions } from "../schema/definitions.ts";
import type { Tool } from "./types.ts";

/** What is added to the model's context with every request, as compact JSON in UTF-8. */
export interface Cost {
  bytes: number;
  /** The part of `bytes` that unused definitions take. */
  wasteBytes: number;
}

interface ToolCost extends Cost {
  /** The pointers of the unused definitions in `inputSchema`. */
  unused: string[];
}

/** The size of what a model gets: a tool's name, description and input schema. A client may change it a little. */
export function toolCost({ name, description = "", inputSchema }: Tool): ToolCost {
  const bytes = bytesOf({ name, description, inputSchema });
  const unused = unusedDefinitions(inputSchema);
  if (unused.length === 0) return { bytes, wasteBytes: 0, unused };
  const needed = bytesOf({ name, description, inputSchema: withoutDefinitions(inputSchema, unused) });
  return { bytes, wasteBytes: bytes - needed, unused };
}

export function catalogCost(tools: readonly Tool[]): Cost {
  const total: Cost = { bytes: 0, wasteBytes: 0 };
  for (const { bytes, wasteBytes } of tools.map(toolCost)) {
    total.bytes += bytes;
    total.wasteBytes += wasteBytes;
  }
  return total;
}

/** "840 bytes", "4.2 kB", "71 kB". */
export function describeSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} bytes`;
  const [amount, unit] = bytes < 999_500 ? [bytes / 1000, "kB"] : [bytes / 1_000_000, "MB"];
  return `${amount.toFixed(amount < 9.95 ? 1 : 0)} ${unit}`;
}

function bytesOf(value: Json): number {
  return new TextEncoder().encode(JSON.stringify(value)).length;
}
