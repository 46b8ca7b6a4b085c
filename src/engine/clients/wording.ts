import { splitPointer } from "../json/pointer.ts";
import { code } from "../text.ts";

/** "`a`, `b` and `c`", cut short after a few. */
export function codeList(words: readonly string[]): string {
  const shown = words.slice(0, 4).map(code);
  const last = words.length > shown.length ? `${words.length - shown.length} more` : shown.pop();
  return shown.length > 0 ? `${shown.join(", ")} and ${last}` : (last ?? "");
}

/** A subschema as its author thinks of it: `filter.tags[]`. */
export function placeOf(pointer: string): string {
  const keys = splitPointer(pointer);
  let place = "";
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const dot = place === "" ? "" : ".";
    if (key === "properties" || key === "$defs" || key === "definitions") place += dot + keys[++i];
    else if (key === "items" || key === "prefixItems") place += "[]";
    else if (key === "additionalProperties") place += `${dot}*`;
    else if (key === "patternProperties") place += `${dot}/${keys[++i]}/`;
  }
  if (place !== "" || keys.at(-1) === "") return code(place);
  return pointer === "" ? "the root" : code(pointer);
}

export function outputPlaceOf(pointer: string): string {
  return pointer === "" ? "the output schema" : `${placeOf(pointer)} in the output schema`;
}
