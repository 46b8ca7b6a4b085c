/**
 * The normal form: draft 2020-12 with no `$id`, anchor, `$defs`, `nullable` or `$dynamicRef`, in which each `$ref`
 * carries its target. Equal subschemas share one node, which is never changed, so work on a node can be cached.
 */
import { joinPointer } from "../json/pointer.ts";
import { getChild, isObject, type JsonObject, type JsonType } from "../json/value.ts";
import { keywordsWhere } from "./keywords.ts";
import type { Located } from "./refs.ts";
import { declaredTypes, derivedTypes } from "./types.ts";
import { isSchema, type Schema, subschemasOf } from "./walk.ts";

/** A node of the normal form, with its pointer in the schema as the author wrote it. */
export interface Subschema extends Located {
  /** It is part of a dialect's meta-schema. Its pointer is then that of the `$ref` which led there. */
  inMetaSchema?: boolean;
}

/** The target of one or more `$ref`s. */
export interface Definition extends Subschema {
  /** Its preferred name in `$defs`. */
  name: string;
}

/** A problem that `reader.ts` found in one subschema. Reading continues after it. */
export interface SchemaProblem {
  kind:
    | "dangling-ref"
    | "invalid-pattern"
    | "circular-ref"
    | "too-large"
    | "one-of-as-any-of"
    | "unevaluated";
  pointer: string;
  /** The rest of a sentence about the subschema: "is nested over 200 levels deep". */
  predicate: string;
}

/** Facts about how a node was written, which its keywords in the normal form no longer show. */
interface Origin {
  target?: Definition;
  /** A reference that leads nowhere. The node no longer has it as a keyword. */
  dangling?: string;
  /** The node replaces a subschema that is nested too deep to read. */
  unread?: true;
  /** For each keyword that the normal form renames, the name that the author wrote. */
  sourceKeywords?: Record<string, string>;
  /** A `type` beside a `$ref`, which the dialect ignores but a client still reads. */
  ignoredTypes?: JsonType[];
}

// A symbol survives spreading, and stays out of JSON.
const ORIGIN = Symbol("origin");
type ReadNode = JsonObject & { [ORIGIN]?: Origin };
const PLAIN: Origin = {};

export function originOf(node: JsonObject): Origin {
  return (node as ReadNode)[ORIGIN] ?? PLAIN;
}

/** Records how a node was written. It changes the node, so use it only while the node is being built. */
export function addOrigin(node: JsonObject, origin: Origin): void {
  (node as ReadNode)[ORIGIN] = { ...originOf(node), ...origin };
}

/** Makes a node that is being built a `$ref` to `target`. */
export function link(node: JsonObject, target: Definition): void {
  node.$ref = target.name;
  addOrigin(node, { target });
}

export function targetOf(node: JsonObject): Definition | undefined {
  return typeof node.$ref === "string" ? originOf(node).target : undefined;
}

/** The target of a subschema's `$ref`. */
export function follow({ schema, pointer }: Subschema): Subschema | undefined {
  const target = isObject(schema) ? targetOf(schema) : undefined;
  return target?.inMetaSchema ? { schema: target.schema, pointer, inMetaSchema: true } : target;
}

/** The subschema under a keyword, or under one name or index of it. The list is empty where there is none. */
export function below(parent: Subschema, keyword: string, key?: string | number): Subschema[] {
  const { schema: node, pointer, inMetaSchema } = parent;
  if (!isObject(node)) return [];
  const container = node[keyword];
  const schema = key === undefined ? container : getChild(container, key);
  if (!isSchema(schema)) return [];
  if (inMetaSchema) return [{ schema, pointer, inMetaSchema }];
  const keywordPointer = `${pointer}/${originOf(node).sourceKeywords?.[keyword] ?? keyword}`;
  return [{ schema, pointer: key === undefined ? keywordPointer : joinPointer(keywordPointer, key) }];
}

/** The subschemas under a keyword that takes a list. */
export function listBelow(parent: Subschema, keyword: string): Subschema[] {
  const list = isObject(parent.schema) ? parent.schema[keyword] : undefined;
  return Array.isArray(list) ? list.flatMap((_, index) => below(parent, keyword, index)) : [];
}

const LINKED_REFS = { dialect: "2020-12", resolve: targetOf } as const;
const knownTypes = new WeakMap<JsonObject, JsonType[] | undefined>();

/** The types that follow from a node. Undefined means any. */
export function typesOf(node: Schema): JsonType[] | undefined {
  return derivedTypes(node, LINKED_REFS, knownTypes);
}

/** The types that a client reads on the node itself, whether or not its dialect applies them. */
export function writtenTypes(node: JsonObject): JsonType[] | undefined {
  return declaredTypes(node) ?? originOf(node).ignoredTypes;
}

/** The schemas of a keyword that takes a list, or undefined when it is absent or malformed. */
export function schemaList(node: JsonObject, keyword: string): Schema[] | undefined {
  const value = node[keyword];
  return Array.isArray(value) && value.every(isSchema) ? value : undefined;
}

/** The entries of a keyword that maps names to schemas. */
export function schemaEntries(node: JsonObject, keyword: string): [string, Schema][] {
  const value = node[keyword];
  if (!isObject(value)) return [];
  return Object.entries(value).filter((entry): entry is [string, Schema] => isSchema(entry[1]));
}

/** Keywords whose subschemas see the same value as their parent. */
export const IN_PLACE = keywordsWhere(({ inPlace }) => inPlace);

/** The subschemas that apply to the same value as `node`, such as its `$ref`'s target and its branches. */
export function inPlaceChildren(node: JsonObject): Schema[] {
  return allChildren(node, (keyword) => IN_PLACE.has(keyword));
}

/** Every object node that `root` reaches, through `$ref`s too, once each. */
export function reachableNodes(root: Schema, childrenOf = allChildren): Set<JsonObject> {
  const nodes = new Set(isObject(root) ? [root] : []);
  for (const node of nodes) for (const child of childrenOf(node)) if (isObject(child)) nodes.add(child);
  return nodes;
}

function allChildren(node: JsonObject, test?: (keyword: string) => boolean): Schema[] {
  const target = targetOf(node);
  return [...(target ? [target.schema] : []), ...subschemasOf(node, test)];
}

/** Adds a condition to `allOf`, and leaves the other keywords unchanged. Only for a node that is still being built. */
export function addCondition(node: JsonObject, condition: JsonObject): void {
  node.allOf = [...(Array.isArray(node.allOf) ? node.allOf : []), condition];
}
