import { splitPointer } from "../json/pointer.ts";
import { code, withCommas } from "../text.ts";

/** Names a subschema as its author would: `filter.tags[]`. */
export function subschemaName(pointer: string): string {
  const keys = splitPointer(pointer);
  let name = "";
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const dot = name === "" ? "" : ".";
    if (key === "properties" || key === "$defs" || key === "definitions") name += dot + keys[++i];
    else if (key === "items" || key === "prefixItems") name += "[]";
    else if (key === "additionalProperties") name += `${dot}*`;
    else if (key === "patternProperties") name += `${dot}/${keys[++i]}/`;
  }
  if (name !== "" || keys.at(-1) === "") return code(name);
  return pointer === "" ? "the root" : code(pointer);
}

export function outputSubschemaName(pointer: string): string {
  return pointer === "" ? "the output schema" : `${subschemaName(pointer)} in the output schema`;
}

/** A clause on how much of a text is lost when it is cut at `limit` characters. */
export function describeCut(what: string, text: string, limit: number): string {
  const [kept, lost] = [limit, text.length - limit].map(withCommas);
  return `cuts ${what} at ${kept} characters, and drops the last ${lost}`;
}
