/** The table of JSON Schema's keywords. Lists of keywords are derived from it with `keywordsWhere`. */
import type { JsonObject } from "../json/value.ts";
import { DIALECTS, type Dialect, isSince } from "./dialect.ts";

export interface Keyword {
  /** A constraint can reject a value. An address only gives a `$ref` something to point at. */
  role: "constraint" | "address" | "annotation";
  /** The first and the last dialect that define it. */
  since?: Dialect;
  until?: Dialect;
  /** The one type that it constrains; values of the others pass. */
  on?: "object" | "array" | "string" | "number";
  /** `schemas`: one, or a list. `named`: an object of them, under names that the author chose. */
  holds?: "schemas" | "named";
  /** Its subschemas apply to the same value as their parent. */
  inPlace?: true;
}

const role = "constraint";

/** Each row gives its traits to all the keywords that it names. */
const ROWS: [names: string, traits: Keyword][] = [
  ["type enum $ref", { role }],
  ["const", { role, since: "draft-06" }],
  ["$recursiveRef", { role, since: "2019-09", until: "2019-09" }],
  ["$dynamicRef", { role, since: "2020-12" }],
  ["allOf anyOf oneOf not", { role, holds: "schemas", inPlace: true }],
  ["if then else", { role, holds: "schemas", inPlace: true, since: "draft-07" }],

  ["properties patternProperties", { role, on: "object", holds: "named" }],
  ["additionalProperties", { role, on: "object", holds: "schemas" }],
  ["required minProperties maxProperties", { role, on: "object" }],
  ["propertyNames", { role, on: "object", holds: "schemas", since: "draft-06" }],
  // 2019-09 split it in two, but its meta-schemas keep it and validators still apply it.
  ["dependencies", { role, on: "object", holds: "named", inPlace: true }],
  ["dependentRequired", { role, on: "object", since: "2019-09" }],
  ["dependentSchemas", { role, on: "object", holds: "named", inPlace: true, since: "2019-09" }],
  ["unevaluatedProperties", { role, on: "object", holds: "schemas", since: "2019-09" }],

  ["items", { role, on: "array", holds: "schemas" }],
  ["additionalItems", { role, on: "array", holds: "schemas", until: "2019-09" }],
  ["prefixItems", { role, on: "array", holds: "schemas", since: "2020-12" }],
  ["minItems maxItems uniqueItems", { role, on: "array" }],
  ["contains", { role, on: "array", holds: "schemas", since: "draft-06" }],
  ["minContains maxContains", { role, on: "array", since: "2019-09" }],
  ["unevaluatedItems", { role, on: "array", holds: "schemas", since: "2019-09" }],

  ["minLength maxLength pattern", { role, on: "string" }],
  ["minimum maximum exclusiveMinimum exclusiveMaximum multipleOf", { role, on: "number" }],

  ["$schema", { role: "address" }],
  ["id", { role: "address", until: "draft-04" }],
  ["$id", { role: "address", since: "draft-06" }],
  ["definitions", { role: "address", holds: "named" }],
  ["$defs", { role: "address", holds: "named", since: "2019-09" }],
  ["$anchor $vocabulary", { role: "address", since: "2019-09" }],
  ["$recursiveAnchor", { role: "address", since: "2019-09", until: "2019-09" }],
  ["$dynamicAnchor", { role: "address", since: "2020-12" }],

  ["title description default format", { role: "annotation" }],
  ["examples", { role: "annotation", since: "draft-06" }],
  ["$comment readOnly contentMediaType contentEncoding", { role: "annotation", since: "draft-07" }],
  ["deprecated writeOnly", { role: "annotation", since: "2019-09" }],
  ["contentSchema", { role: "annotation", holds: "schemas", since: "2019-09" }],
];

export const KEYWORDS: ReadonlyMap<string, Keyword> = new Map(
  ROWS.flatMap(([names, traits]) => names.split(" ").map((name) => [name, traits] as const)),
);

export function keywordsWhere(test: (keyword: Keyword, name: string) => unknown): ReadonlySet<string> {
  return new Set([...KEYWORDS].filter(([name, keyword]) => test(keyword, name)).map(([name]) => name));
}

const DEFINED = new Map(
  DIALECTS.map((dialect) => [
    dialect,
    keywordsWhere(
      ({ since = "draft-04", until = "2020-12" }) => isSince(dialect, since) && isSince(until, dialect),
    ),
  ]),
);

export function isDefinedIn(dialect: Dialect, name: string): boolean {
  return DEFINED.get(dialect)?.has(name) ?? false;
}

export const REFERENCES = ["$ref", "$dynamicRef", "$recursiveRef"] as const;

/** These depend on what other subschemas evaluated. */
export const UNEVALUATED = ["unevaluatedProperties", "unevaluatedItems"] as const;

/** The keywords that constrain values of one type, whatever other subschemas say and whichever keys are present. */
export const TYPED_KEYWORDS = keywordsWhere(({ on }, name) => on && !/^(dependen|unevaluated)/.test(name));

/** Whether a keyword can reject a value. */
export function isConstraint(keyword: string): boolean {
  return KEYWORDS.get(keyword)?.role === "constraint";
}

/** Makes a function that lists the entries of `table` for the keywords that a node has, once each and in table order. */
export function byKeyword<Entry>(table: Record<string, Entry>): (node: JsonObject) => Entry[] {
  const entries = new Map(Object.entries(table));
  const order = Object.values(table);
  return (node) => {
    const found: Entry[] = [];
    for (const keyword in node) {
      const entry = entries.get(keyword);
      if (entry && node[keyword] !== undefined && !found.includes(entry)) found.push(entry);
    }
    return found.length > 1 ? found.sort((a, b) => order.indexOf(a) - order.indexOf(b)) : found;
  };
}

export function constraintsOf(node: JsonObject): string[] {
  return Object.keys(node).filter(isConstraint);
}
