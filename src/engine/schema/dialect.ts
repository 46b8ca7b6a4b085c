import { isObject, type Json, mapValues } from "../json/value.ts";

/** Newest first. */
export const DIALECTS = ["2020-12", "2019-09", "draft-07", "draft-06", "draft-04"] as const;
export type Dialect = (typeof DIALECTS)[number];

/** How the dialects differ, beyond the keywords that each knows (see keywords.ts). */
const TRAITS: Record<Dialect, { uri: string; idKeyword: string; ignoresRefSiblings: boolean }> = {
  "2020-12": {
    uri: "https://json-schema.org/draft/2020-12/schema",
    idKeyword: "$id",
    ignoresRefSiblings: false,
  },
  "2019-09": {
    uri: "https://json-schema.org/draft/2019-09/schema",
    idKeyword: "$id",
    ignoresRefSiblings: false,
  },
  "draft-07": { uri: "http://json-schema.org/draft-07/schema#", idKeyword: "$id", ignoresRefSiblings: true },
  "draft-06": { uri: "http://json-schema.org/draft-06/schema#", idKeyword: "$id", ignoresRefSiblings: true },
  "draft-04": { uri: "http://json-schema.org/draft-04/schema#", idKeyword: "id", ignoresRefSiblings: true },
};

export const DIALECT_URIS = mapValues(TRAITS, ({ uri }) => uri) as Record<Dialect, string>;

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
  return TRAITS[dialect].ignoresRefSiblings;
}

export function idKeywordOf(dialect: Dialect): string {
  return TRAITS[dialect].idKeyword;
}
