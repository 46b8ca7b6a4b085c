import { splitPointer } from "../json/pointer.ts";
import { isObject } from "../json/value.ts";
import type { PlacedCatalog } from "./assemble.ts";
import { positionOf } from "./syntax/document.ts";
import type { Position } from "./types.ts";

/** Where a pointer into a tool's schema is written, or else its nearest ancestor that is. */
export type Locator = (
  toolIndex: number,
  pointer: string,
  schema?: "input" | "output",
) => Position | undefined;

export function createLocator({ placed }: PlacedCatalog): Locator {
  return (toolIndex, pointer, schema = "input") => {
    const slot = placed[toolIndex]?.[schema];
    if (!slot) return undefined;
    const { document, path, value } = slot.place;
    const keys = splitPointer(pointer);
    const written = slot.spelling && isObject(value) ? slot.spelling.pathIn(value, keys) : keys;
    return positionOf({ document, path: [...path, ...written] });
  };
}
