import { isWithin, joinPointer } from "../json/pointer.ts";
import { isObject, type JsonObject, omit } from "../json/value.ts";
import { RefResolver } from "../schema/refs.ts";
import { walkSchema } from "../schema/walk.ts";
import { pick, usesKeyword } from "./meaning.ts";

const TABLES = ["$defs", "definitions"];

function referredPointers(root: JsonObject): string[] {
  const refs = new RefResolver(root);
  const pointers = new Set<string>();
  walkSchema(root, (node) => {
    const target = isObject(node) && refs.resolve(node);
    if (target) pointers.add(target.pointer);
  });
  return [...pointers];
}

/** Removes the definitions that a patch left unused. Those that were unused before are the author's business. */
export function withoutOrphans(before: JsonObject, after: JsonObject): JsonObject {
  if (!TABLES.some((table) => table in after) || usesKeyword(after, "$dynamicRef")) return after;
  const wereUsed = referredPointers(before);
  let result = after;
  for (let previous: JsonObject | undefined; result !== previous; ) {
    previous = result;
    const used = referredPointers(result);
    for (const table of TABLES) {
      const all = result[table];
      if (!isObject(all)) continue;
      const kept = pick(all, (name) => {
        const leadsHere = (pointer: string): boolean => isWithin(pointer, joinPointer("", table, name));
        return used.some(leadsHere) || !wereUsed.some(leadsHere);
      });
      const count = Object.keys(kept).length;
      if (count < Object.keys(all).length)
        result = count === 0 ? omit(result, table) : { ...result, [table]: kept };
    }
  }
  return result;
}
