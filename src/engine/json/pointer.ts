import { getChild, type Json } from "./value.ts";

export type Path = readonly (string | number)[];

/** Appends keys to a JSON Pointer (RFC 6901). The whole document is the empty pointer. */
export function joinPointer(pointer: string, ...keys: Path): string {
  let result = pointer;
  for (const key of keys) result += `/${escapeKey(String(key))}`;
  return result;
}

function escapeKey(key: string): string {
  return key.includes("~") || key.includes("/") ? key.replaceAll("~", "~0").replaceAll("/", "~1") : key;
}

export function splitPointer(pointer: string): string[] {
  const keys = pointer.split("/").slice(1);
  return pointer.includes("~") ? keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~")) : keys;
}

export function valueAt(root: Json, pointer: string): Json | undefined {
  return valueIn(root, splitPointer(pointer));
}

/** True when `pointer` is `ancestor` or lies below it. */
export function isWithin(pointer: string, ancestor: string): boolean {
  return pointer === ancestor || pointer.startsWith(`${ancestor}/`);
}

/** A path as people write it: `target.segments[0].id`. */
export function formatPath(path: Path): string {
  return path.map((key, i) => (typeof key === "number" ? `[${key}]` : i === 0 ? key : `.${key}`)).join("");
}

export function valueIn(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce(getChild, root);
}
