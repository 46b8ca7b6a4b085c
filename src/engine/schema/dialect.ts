import { isObject, type Json } from "../json/value.ts";

/** Newest first. */
export const DIALECTS = ["2020-12", "2019-09", "draft-07", "draft-06", "draft-04"] as const;
export type Dialect = (typeof DIALECTS)[number];

export const DIALECT_URIS: Record<Dialect, string> = {
  "2020-12": "https://json-schema.org/draft/2020-12/schema",
  "2019-09": "https://json-schema.org/draft/2019-09/schema",
  "draft-07": "http://json-schema.org/draft-07/schema#",
  "draft-06": "http://json-schema.org/draft-06/schema#",
  "draft-04": "http://json-schema.org/draft-04/schema#",
};

/** The dialect that `$schema` names. MCP reads a schema without one as 2020-12. */
export function dialectOf(root: Json, fallback: Dialect = "2020-12"): Dialect {
  const uri = isObject(root) ? root.$schema : undefined;
  return (typeof uri === "string" && DIALECTS.find((dialect) => uri.includes(dialect))) || fallback;
}

/** Whether `dialect` is `first` or a later one. */
export function isSince(dialect: Dialect, first: Dialect): boolean {
  return DIALECTS.indexOf(dialect) <= DIALECTS.indexOf(first);
}

/** Before 2019-09, the keywords beside a `$ref` are ignored. */
export function ignoresRefSiblings(dialect: Dialect): boolean {
  return dialect !== "2020-12" && dialect !== "2019-09";
}
