import { type Json, type JsonObject, setOwn } from "../../json/value.ts";

/** Maps the members of an object. It returns the same object if none changed, so that caches by identity still hit. */
export function changeMembers(object: JsonObject, change: (value: Json, key: string) => Json): JsonObject {
  let result = object;
  for (const key of Object.keys(object)) {
    const value = change(object[key] as Json, key);
    if (value === object[key]) continue;
    if (result === object) result = { ...object };
    setOwn(result, key, value);
  }
  return result;
}

/** Maps the items of a list. It returns the same list if none changed. */
export function changeItems(list: Json[], change: (item: Json, index: number) => Json): Json[] {
  const result = list.map(change);
  return result.every((item, index) => item === list[index]) ? list : result;
}
