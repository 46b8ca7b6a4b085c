import { isObject, type Json, type JsonObject, setOwn } from "../json/value.ts";

/** `value`, with its keys in the order of `reference`, so that a text diff shows no moved lines. New keys come last. */
export function alignKeys(reference: Json | undefined, value: Json): Json {
  if (Array.isArray(value)) {
    return Array.isArray(reference) ? value.map((item, i) => alignKeys(reference[i], item)) : value;
  }
  if (!isObject(value) || !isObject(reference)) return value;
  const aligned: JsonObject = {};
  for (const key of Object.keys(reference)) {
    const own = ownKeyFor(key, reference, value);
    if (own !== undefined) setOwn(aligned, own, alignKeys(reference[key], value[own] as Json));
  }
  for (const key of Object.keys(value)) {
    if (!Object.hasOwn(aligned, key)) setOwn(aligned, key, value[key] as Json);
  }
  return aligned;
}

/** Converters replace one of these keywords with the other, and their values should still be aligned. */
const COUNTERPARTS = [
  ["oneOf", "anyOf"],
  ["$defs", "definitions"],
  ["const", "enum"],
];

function ownKeyFor(key: string, reference: JsonObject, value: JsonObject): string | undefined {
  if (Object.hasOwn(value, key)) return key;
  const other = COUNTERPARTS.find((pair) => pair.includes(key))?.find((each) => each !== key);
  return other && Object.hasOwn(value, other) && !Object.hasOwn(reference, other) ? other : undefined;
}
