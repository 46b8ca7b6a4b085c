import { holdsDefinitions } from "../schema/definitions.ts";
import { schemaSteps } from "../schema/steps.ts";
import { code, withCommas } from "../text.ts";

/** Names a subschema as its author would: `filter.tags[]`. */
export function subschemaName(pointer: string): string {
  const parts = schemaSteps(pointer).flatMap(({ keyword, key }) => {
    if (keyword === "items" || keyword === "prefixItems") return "[]";
    if (keyword === "additionalProperties") return ".*";
    if (key === undefined) return [];
    if (keyword === "patternProperties") return `./${key}/`;
    return keyword === "properties" || holdsDefinitions(keyword) ? `.${key}` : [];
  });
  if (parts.length > 0) return code(parts.join("").replace(/^\./, ""));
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
