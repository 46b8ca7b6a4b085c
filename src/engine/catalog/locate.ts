import { splitPointer } from "../json/pointer.ts";
import { geminiPath } from "./gemini.ts";
import { type LocatedValue, positionOf } from "./syntax/document.ts";
import type { Catalog, Position, Tool } from "./types.ts";

/** The location of a tool's input or output schema, even if it is absent. */
export interface SchemaSlot {
  /** Its value is not an object when the tool has no such schema. */
  location: LocatedValue;
  /** True if it is written in Gemini's notation. */
  isGemini?: boolean;
}

/** A tool with its locations in the text. */
export interface LocatedTool {
  tool: Tool;
  /** The object that holds its members. */
  entry: LocatedValue;
  input: SchemaSlot;
  output?: SchemaSlot;
}

/** A catalog, with the location of each tool in its text. */
export interface LocatedCatalog {
  catalog: Catalog;
  located: LocatedTool[];
  /** Each page of a `tools/list` result. */
  results: LocatedValue[];
}

/** The path in its document of a pointer into a schema. */
export function writtenPath({ location: { path, value }, isGemini }: SchemaSlot, pointer: string): string[] {
  const keys = splitPointer(pointer);
  return [...path, ...(isGemini ? geminiPath(value, keys) : keys)];
}

/**
 * Finds the line and column of a pointer into a tool's schema, or of its nearest ancestor in the text.
 * With `member`, it finds that member of the tool.
 */
export type Locator = (
  toolIndex: number,
  pointer: string,
  schema?: "input" | "output",
  member?: string,
) => Position | undefined;

export function createLocator({ located }: LocatedCatalog): Locator {
  return (toolIndex, pointer, schema = "input", member) => {
    const slot = located[toolIndex]?.[schema];
    if (!slot) return undefined;
    const { document, path } = slot.location;
    return positionOf({
      document,
      path: member ? [...path.slice(0, -1), member] : writtenPath(slot, pointer),
    });
  };
}
