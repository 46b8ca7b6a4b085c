import type { Tool } from "../catalog/types.ts";
import type { Finding } from "../findings/types.ts";
import type { JsonObject } from "../json/value.ts";

/** One change to a tool's source schema. Plain JSON. */
export interface Fix {
  /** The kind of patch, such as `inline-ref`. */
  id: string;
  title: string;
  pointer: string;
  /** What it does to the set of values that the schema accepts. */
  effect: "keeps" | "widens" | "narrows";
  explanation: string;
  /** What it makes worse for a chosen client. */
  caution: string | null;
  target: "input" | "output";
  /** The whole schema, patched. */
  schema: JsonObject;
}

export interface FixOffer {
  /** Those that keep what is accepted come first. */
  fixes: Fix[];
  /** Why there is none; null when there is one. */
  reason: string | null;
}

export interface FixedTool {
  tool: Tool;
  applied: Omit<Fix, "schema">[];
  /** The errors and warnings that remain. */
  left: { finding: Finding; reason: string }[];
}
