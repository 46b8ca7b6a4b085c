import { splitPointer } from "../json/pointer.ts";
import { isObject } from "../json/value.ts";
import type { LocatedCatalog } from "./assemble.ts";
import { positionOf } from "./syntax/document.ts";
import type { Position } from "./types.ts";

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
    const { document, path, value } = slot.location;
    if (member) return positionOf({ document, path: [...path.slice(0, -1), member] });
    const keys = splitPointer(pointer);
    const written = slot.notation && isObject(value) ? slot.notation.pathIn(value, keys) : keys;
    return positionOf({ document, path: [...path, ...written] });
  };
}
