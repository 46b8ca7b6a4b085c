import { isObject, type JsonObject } from "../json/value.ts";
import { type Resolved, resolveRef } from "./meta-schemas.ts";
import type { Located, RefResolver } from "./refs.ts";

/** The outermost holder of each dynamic anchor on the way to a subschema. */
export type Scope = ReadonlyMap<string, Resolved>;

/** 2019-09's `$recursiveAnchor` is a dynamic anchor with no name. */
const RECURSIVE = "";

/**
 * The target of `$dynamicRef` or `$recursiveRef`. It depends only on the way taken through the schema,
 * so the reader settles it by reading a definition once for each scope in which it is reached.
 */
export function resolveDynamic(
  refs: RefResolver,
  holder: JsonObject,
  ref: string,
  scope: Scope,
): Resolved | undefined {
  const first = resolveRef(refs, holder, ref);
  const name = ref.includes("#") ? ref.slice(ref.indexOf("#") + 1) : RECURSIVE;
  return first && holdsAnchor(first, name) ? (scope.get(name) ?? first) : first;
}

function holdsAnchor({ schema }: Located, name: string): boolean {
  if (!isObject(schema)) return false;
  return name === RECURSIVE ? schema.$recursiveAnchor === true : schema.$dynamicAnchor === name;
}

/** The scope after entering the resource in which `node` stands. */
export function enterResource(refs: RefResolver, node: JsonObject, scope: Scope): Scope {
  let entered = scope;
  for (const name of refs.dynamicAnchors) {
    const holder = scope.has(name) ? undefined : refs.resolve(node, `#${name}`);
    if (holder && holdsAnchor(holder, name)) entered = new Map(entered).set(name, { ...holder, refs });
  }
  return entered;
}

export function sameScope(a: Scope, b: Scope): boolean {
  return a.size === b.size && [...a].every(([name, holder]) => b.get(name)?.schema === holder.schema);
}
