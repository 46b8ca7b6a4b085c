import { isObject, type JsonObject, setOwn } from "../json/value.ts";
import { type Dialect, ignoresRefSiblings } from "./dialect.ts";
import { isConstraint } from "./keywords.ts";
import { addCondition } from "./normal-form.ts";
import { declaredTypes } from "./types.ts";

/** These only give `$ref`s something to point at, and the reader resolves those. */
const ADDRESSING = [
  "$schema",
  "$id",
  "$anchor",
  "$dynamicAnchor",
  "$recursiveAnchor",
  "$vocabulary",
  "$defs",
  "definitions",
];
const SINCE_2020 = ["prefixItems", "$dynamicRef"];
const SINCE_2019 = [
  "dependentRequired",
  "dependentSchemas",
  "minContains",
  "maxContains",
  "unevaluatedItems",
  "unevaluatedProperties",
  "$recursiveRef",
];
const SINCE_07 = ["if", "then", "else"];

/** A keyword that its dialect does not know means nothing there, and must not come alive in the normal form. */
const DROPPED: Record<Dialect, ReadonlySet<string>> = {
  "2020-12": new Set([...ADDRESSING, "$recursiveRef"]),
  "2019-09": new Set([...ADDRESSING, ...SINCE_2020]),
  "draft-07": new Set([...ADDRESSING, ...SINCE_2020, ...SINCE_2019]),
  "draft-06": new Set([...ADDRESSING, ...SINCE_2020, ...SINCE_2019, ...SINCE_07]),
  "draft-04": new Set([...ADDRESSING, ...SINCE_2020, ...SINCE_2019, ...SINCE_07, "id", "const"]),
};

const OLD_SPELLINGS = new Set(["dependencies", "additionalItems", "$dynamicRef", "$recursiveRef"]);

/** The keywords of a source node that count in its dialect. */
export function liveKeywords(node: JsonObject, dialect: Dialect): JsonObject {
  const onlyRef = typeof node.$ref === "string" && ignoresRefSiblings(dialect);
  const live: JsonObject = {};
  for (const keyword of Object.keys(node)) {
    const value = node[keyword];
    if (value === undefined || DROPPED[dialect].has(keyword)) continue;
    if (onlyRef && keyword !== "$ref" && (isConstraint(keyword) || OLD_SPELLINGS.has(keyword))) continue;
    setOwn(live, keyword, value);
  }
  return live;
}

/** Rewrites older spellings in place. Each has one meaning, so it is read whatever dialect is declared. */
export function modernize(node: JsonObject): void {
  if (node.nullable !== undefined) {
    const types = declaredTypes(node);
    if (node.nullable === true && types) node.type = types.length === 1 ? "null" : types;
    // Left in, it would widen a type hint.
    delete node.nullable;
  }
  modernizeBound(node, "minimum", "exclusiveMinimum");
  modernizeBound(node, "maximum", "exclusiveMaximum");
  if (Array.isArray(node.items) && node.prefixItems === undefined) {
    node.prefixItems = node.items;
    if (node.additionalItems === undefined) delete node.items;
    else node.items = node.additionalItems;
  }
  if (node.additionalItems !== undefined) delete node.additionalItems;
  if (isObject(node.dependencies)) splitDependencies(node, node.dependencies);
}

function modernizeBound(node: JsonObject, bound: string, exclusive: string): void {
  if (typeof node[exclusive] !== "boolean") return;
  const limit = node[bound];
  if (node[exclusive] && typeof limit === "number") {
    node[exclusive] = limit;
    delete node[bound];
  } else {
    delete node[exclusive];
  }
}

function splitDependencies(node: JsonObject, dependencies: JsonObject): void {
  delete node.dependencies;
  for (const keyword of ["dependentRequired", "dependentSchemas"]) {
    const entries = Object.entries(dependencies).filter(
      ([, value]) => Array.isArray(value) === (keyword === "dependentRequired"),
    );
    if (entries.length === 0) continue;
    if (node[keyword] === undefined) node[keyword] = Object.fromEntries(entries);
    else addCondition(node, { [keyword]: Object.fromEntries(entries) });
  }
}
