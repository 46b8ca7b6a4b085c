import type { Explanation } from "../types.ts";

/** A real error message, a small catalog that would cause it, and the location that `explain` should find. */
export interface ErrorSample {
  message: string;
  catalog: object;
  /** Null, with `schemaFault` false, when no schema causes the error. */
  tool: string | null;
  schema?: "input" | "output";
  /** Null when the problem has no location in a schema. */
  pointer: string | null;
  schemaFault: boolean;
}

/** Compares an explanation with the expected one. `missed` means that there is a cause, but none was found. */
export function scoreOf(
  { culprits: [first] }: Explanation,
  sample: ErrorSample,
): "right" | "missed" | "wrong" {
  if (!first) return sample.schemaFault ? "missed" : "right";
  const { tool, schema, pointer } = first.finding;
  const isThere =
    sample.pointer === null || (pointer === sample.pointer && schema === (sample.schema ?? "input"));
  return sample.schemaFault && tool === (sample.tool ?? "") && isThere ? "right" : "wrong";
}
