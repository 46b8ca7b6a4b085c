import { joinPointer, splitPointer, valueAt } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject, omit } from "../json/value.ts";
import { refsOf } from "./refs.ts";

const TABLES = ["$defs", "definitions"];

export const holdsDefinitions = (keyword: string | number | undefined): boolean =>
  keyword === "$defs" || keyword === "definitions";

/** The pointer of the root's definition that is at or above a location. */
export const definitionAt = (pointer: string): string | undefined =>
  /^\/(\$defs|definitions)\/[^/]*/.exec(pointer)?.[0];

/** The pointers of the root's definitions. */
export const definitionsOf = (root: JsonObject): string[] =>
  TABLES.flatMap((table) =>
    isObject(root[table]) ? Object.keys(root[table]).map((name) => joinPointer("", table, name)) : [],
  );

/** The pointers of definitions that no chain of `$ref`s reaches from the root or from a definition in `kept`. */
export function unusedDefinitions(root: JsonObject, kept: readonly string[] = []): string[] {
  const unused = new Set(definitionsOf(root));
  if (unused.size === 0) return [];
  const refs = refsOf(root);
  const reached: Json[] = [omit(root, ...TABLES)];
  const use = (target: string): void => {
    const pointer = joinPointer("", ...splitPointer(target).slice(0, 2));
    if (unused.delete(pointer)) reached.push(valueAt(root, pointer) as Json);
  };
  // All JSON is searched, not only subschemas: an OpenAPI `discriminator` names definitions too.
  const search = (value: Json): void => {
    if (typeof value === "string" && value.startsWith("#/")) use(value.slice(1));
    if (typeof value !== "object" || value === null) return;
    if (isObject(value)) {
      for (const ref of [value.$ref, value.$dynamicRef])
        if (typeof ref === "string") use(refs.resolve(value, ref)?.pointer ?? "");
    }
    for (const member of Object.values(value)) search(member);
  };
  // Which dynamic anchor is meant depends on the path to the reference, so all of them count as used.
  for (const pointer of unused) {
    const definition = valueAt(root, pointer);
    if (isObject(definition) && "$dynamicAnchor" in definition) use(pointer);
  }
  kept.forEach(use);
  for (const value of reached) search(value);
  return [...unused];
}

/** The root without some of its definitions. An emptied `$defs` or `definitions` is removed too. */
export function withoutDefinitions(root: JsonObject, pointers: readonly string[]): JsonObject {
  const gone = new Set(pointers);
  let result = root;
  for (const table of TABLES) {
    const definitions = root[table];
    if (!isObject(definitions)) continue;
    const kept = Object.entries(definitions).filter(([name]) => !gone.has(joinPointer("", table, name)));
    if (kept.length === Object.keys(definitions).length) continue;
    result = kept.length === 0 ? omit(result, table) : { ...result, [table]: Object.fromEntries(kept) };
  }
  return result;
}
