import type { Path } from "../json/pointer.ts";
import { getOwn, isObject, type Json, type JsonObject, setOwn } from "../json/value.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { mapKeys, smallestValue } from "./build.ts";
import { variantFor } from "./fit.ts";
import { type Variant, variantsOf } from "./variant.ts";

/** One argument or nested value of a call or a result: its path, and the schema that applies to it. */
export interface ValuePosition {
  merged: MergedSchema;
  path: Path;
  /** The parent position, and the variant of it that has this one as a child. */
  parent: { position: ValuePosition; variant: Variant } | null;
}

/** A limit is needed because subschemas that merge in many combinations can produce endless positions. */
export const MAX_POSITIONS = 20_000;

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

/** Every position that the schema declares, once, by its shortest path, shallow ones first. */
export function* positionsOf(root: MergedSchema): Generator<ValuePosition> {
  const queue = [rootPosition(root)];
  const seen = new Set([root]);
  for (const position of queue) {
    yield position;
    for (const variant of queue.length < MAX_POSITIONS ? variantsOf(position.merged) : []) {
      for (const key of childKeys(variant)) {
        const merged = variant.child(key);
        if (merged.sources.length === 0 || seen.has(merged)) continue;
        seen.add(merged);
        queue.push(positionBelow(position, variant, key));
      }
    }
  }
}

function childKeys(variant: Variant): (string | number)[] {
  if (variant.type === "object") return [...variant.keys, ...mapKeys(variant)];
  return variant.type === "array" ? Array.from({ length: variant.tupleLength + 1 }, (_, index) => index) : [];
}

/** The position that a path in a call leads to, or the last one on the way that the schema declares. */
export function positionIn(root: MergedSchema, call: Json, path: Path): ValuePosition {
  let position = rootPosition(root);
  let value: Json | undefined = call;
  for (const key of path) {
    const variant = value === undefined ? undefined : variantFor(position.merged, value);
    if (!variant?.child(key).sources.length) break;
    position = positionBelow(position, variant, key);
    value = valueIn(value, [key]);
  }
  return position;
}

export function valueIn(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce<Json | undefined>((value, key) => {
    if (Array.isArray(value)) return value[Number(key)];
    return isObject(value) ? getOwn(value, String(key)) : undefined;
  }, root);
}

export function pointerOf(position: ValuePosition): string {
  return position.merged.pointer;
}

/** The last property name on the path. Sample values are guessed from it. */
export function nameOf(position: ValuePosition): string {
  return position.path.findLast((key) => typeof key === "string") ?? "";
}

/** The smallest value for a position, of any variant or of this one. */
export function smallestAt(position: ValuePosition, variant?: Variant): Json | undefined {
  return smallestValue(position.merged, nameOf(position), variant && [variant]);
}

/** The smallest call with `value` at a position. If `value` is undefined, the call leaves that key out. */
export function callWith(position: ValuePosition, value: Json | undefined): JsonObject | undefined {
  if (!position.parent) return isObject(value) ? value : undefined;
  const { position: outer, variant } = position.parent;
  const container = smallestAt(outer, variant);
  const key = position.path.at(-1) as string | number;
  if (Array.isArray(container) && value !== undefined) {
    return callWith(outer, container.toSpliced(Math.min(Number(key), variant.tupleLength), 1, value));
  }
  if (!isObject(container)) return undefined;
  const object = { ...container };
  if (value === undefined) delete object[key];
  else setOwn(object, String(key), value);
  return callWith(outer, object);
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
