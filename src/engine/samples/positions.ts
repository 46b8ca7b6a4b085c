import type { Path } from "../json/pointer.ts";
import { getChild, isObject, type Json } from "../json/value.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { variantFor } from "./fit.ts";
import type { Variant } from "./variant.ts";

/** One argument or nested value of a call or a result: its path, and the schema that applies to it. */
export interface ValuePosition {
  merged: MergedSchema;
  path: Path;
  /** The parent position, and the variant of it that has this one as a child. */
  parent: { position: ValuePosition; variant: Variant } | null;
}

export function rootPosition(root: MergedSchema): ValuePosition {
  return { merged: root, path: [], parent: null };
}

export function positionBelow(
  position: ValuePosition,
  variant: Variant,
  key: string | number,
): ValuePosition {
  return { merged: variant.child(key), path: [...position.path, key], parent: { position, variant } };
}

/** The position that a path in a call leads to, or the last one on the way that the schema declares. */
export function positionIn(root: MergedSchema, call: Json, path: Path): ValuePosition {
  let position = rootPosition(root);
  let value: Json | undefined = call;
  for (const key of path) {
    const variant = value === undefined ? undefined : variantFor(position.merged, value);
    if (!variant?.child(key).sources.length) break;
    position = positionBelow(position, variant, key);
    value = getChild(value, key);
  }
  return position;
}

export function valueIn(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce(getChild, root);
}

export function pointerOf(position: ValuePosition): string {
  return position.merged.pointer;
}

/** The last property name on the path. Sample values are guessed from it. */
export function nameOf(position: ValuePosition): string {
  return position.path.findLast((key) => typeof key === "string") ?? "";
}

/** A value without the keys and items that its schema does not require. */
export function pruned(merged: MergedSchema, value: Json): Json {
  const variant = variantFor(merged, value);
  if (!variant || variant.choices || variant.dangling) return value;
  if (Array.isArray(value)) {
    const length = Math.max(1, variant.limit("minItems"), variant.tupleLength);
    return value.slice(0, length).map((item, index) => pruned(variant.child(index), item));
  }
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([key]) => variant.required.includes(key));
  return Object.fromEntries(kept.map(([key, member]) => [key, pruned(variant.child(key), member)]));
}
