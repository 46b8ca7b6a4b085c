import { memoize } from "../cache/memoize.ts";
import { attempt } from "../errors.ts";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export type JsonType = "null" | "boolean" | "integer" | "number" | "string" | "array" | "object";

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The narrowest JSON Schema type of a value. */
export function jsonTypeOf(value: Json): JsonType {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  if (typeof value === "number") return Number.isInteger(value) ? "integer" : "number";
  return typeof value as "boolean" | "string" | "object";
}

/** Reads a user-chosen key, so that `constructor` is not found on the prototype. */
export function getOwn<T>(object: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** The property or item under a key, if the value has one. */
export function getChild(value: Json | undefined, key: string | number): Json | undefined {
  if (!Array.isArray(value)) return isObject(value) ? getOwn(value, String(key)) : undefined;
  return typeof key === "number" || /^(0|[1-9]\d*)$/.test(key) ? value[Number(key)] : undefined;
}

/** Writes a user-chosen key, so that `__proto__` is an ordinary one. */
export function setOwn<T>(object: Record<string, T>, key: string, value: T): void {
  if (key === "__proto__") {
    Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
  } else {
    object[key] = value;
  }
}

export function mapValues<T, U>(
  object: Record<string, T>,
  change: (value: T, key: string) => U,
): Record<string, U> {
  const result: Record<string, U> = {};
  for (const key of Object.keys(object)) setOwn(result, key, change(object[key] as T, key));
  return result;
}

export function omit(object: JsonObject, ...keys: string[]): JsonObject {
  const result: JsonObject = {};
  for (const key of Object.keys(object)) if (!keys.includes(key)) setOwn(result, key, object[key] as Json);
  return result;
}

/** Deep equality that ignores key order. */
export function jsonEqual(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, i) => jsonEqual(item, b[i]));
  }
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => jsonEqual(a[key], getOwn(b, key)));
}

const SHORT_LIST = 32;
const indexOf = memoize((list: Json[]) => new Set(list.map(canonicalJson)));

/** Like `includes`, with `jsonEqual`. A long list is indexed on first use, and must not change afterwards. */
export function includesJson(list: Json[], value: Json): boolean {
  if (list.length <= SHORT_LIST) return list.some((item) => jsonEqual(item, value));
  return indexOf(list).has(canonicalJson(value));
}

/** JSON text with sorted keys: equal values give equal text. */
export function canonicalJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key] as Json)}`);
  return `{${members.join(",")}}`;
}

/** A copy of a value as it would be sent as JSON: no `undefined`, no shared references. */
export function toJson(value: unknown): Json {
  return JSON.parse(JSON.stringify(value) ?? "null") as Json;
}

/** Undefined for text that is not JSON. */
export function tryParseJson(text: string): Json | undefined {
  return attempt(() => JSON.parse(text));
}

/** Undefined for a value that is circular or far too deep. */
export function tryStringify(value: unknown): string | undefined {
  return attempt(() => JSON.stringify(value));
}

/** Whether a value has more than `levels` objects or arrays inside one another. */
export function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => nestsDeeper(member, levels - 1));
}

export function pick<T, Key extends keyof T>(object: T, keys: readonly Key[]): Pick<T, Key> {
  return Object.fromEntries(keys.map((key) => [key, object[key]])) as Pick<T, Key>;
}

/** The members whose key passes a test, in the object's own order. */
export function filterKeys(object: JsonObject, keeps: (key: string) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => keeps(key)));
}

/** The value if it is an array, or else an empty array. */
export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}
