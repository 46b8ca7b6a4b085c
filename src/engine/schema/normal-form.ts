/**
 * Everything after the reader works on one normal form: draft 2020-12 with no `$id`, anchor, `$defs`,
 * `nullable` or `$dynamicRef`, in which each `$ref` carries its target. Nodes are shared and never changed.
 */
import { isObject, type JsonObject, type JsonType } from "../json/value.ts";
import { type Located, RefResolver } from "./refs.ts";
import { derivedTypes } from "./types.ts";
import { COMBINATORS, forEachSubschema, isSchema, type Schema } from "./walk.ts";

/** The target of one or more `$ref`s. */
export interface Definition extends Located {
  /** The name that it would like in `$defs`. */
  name: string;
}

// A symbol survives spreading, and stays out of JSON.
const TARGET = Symbol("target");
type Linked = JsonObject & { [TARGET]?: Definition };

export function link(node: JsonObject, target: Definition): void {
  node.$ref = target.name;
  (node as Linked)[TARGET] = target;
}

export function targetOf(node: JsonObject): Definition | undefined {
  return typeof node.$ref === "string" ? (node as Linked)[TARGET] : undefined;
}

class LinkedRefs extends RefResolver {
  override resolve(holder: JsonObject): Located | undefined {
    return targetOf(holder);
  }
}
const LINKED_REFS = new LinkedRefs(true);

/** The types that follow from a node. Undefined means any. */
export function typesOf(node: Schema): JsonType[] | undefined {
  return derivedTypes(node, LINKED_REFS);
}

/** The schemas in a keyword that holds a list, or undefined when it is absent or malformed. */
export function schemaList(node: JsonObject, keyword: string): Schema[] | undefined {
  const value = node[keyword];
  return Array.isArray(value) && value.every(isSchema) ? value : undefined;
}

/** The entries of a keyword that holds schemas by name. */
export function schemaEntries(node: JsonObject, keyword: string): [string, Schema][] {
  const value = node[keyword];
  if (!isObject(value)) return [];
  return Object.entries(value).filter((entry): entry is [string, Schema] => isSchema(entry[1]));
}

/** Keywords whose subschemas see the same value as their parent. */
export const IN_PLACE: ReadonlySet<string> = new Set([
  ...COMBINATORS,
  "not",
  "if",
  "then",
  "else",
  "dependentSchemas",
]);

export function inPlaceChildren(node: JsonObject): Schema[] {
  const target = targetOf(node);
  const children = target ? [target.schema] : [];
  for (const keyword of Object.keys(node)) {
    if (!IN_PLACE.has(keyword)) continue;
    forEachSubschema({ [keyword]: node[keyword] ?? null }, (child) => children.push(child));
  }
  return children;
}

/** Every object node that `root` reaches, through `$ref`s too, once each. */
export function reachableNodes(root: Schema, childrenOf = allChildren): Set<JsonObject> {
  const nodes = new Set(isObject(root) ? [root] : []);
  for (const node of nodes) for (const child of childrenOf(node)) if (isObject(child)) nodes.add(child);
  return nodes;
}

function allChildren(node: JsonObject): Schema[] {
  const target = targetOf(node);
  const children = target ? [target.schema] : [];
  forEachSubschema(node, (child) => children.push(child));
  return children;
}

/** Adds a condition without disturbing the keywords that `node` has. Only for a node still being made. */
export function addCondition(node: JsonObject, condition: JsonObject): void {
  node.allOf = [...(Array.isArray(node.allOf) ? node.allOf : []), condition];
}
