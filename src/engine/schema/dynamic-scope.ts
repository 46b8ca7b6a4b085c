import { isObject, type JsonObject } from "../json/value.ts";
import { type Resolved, resolveRef } from "./meta-schemas.ts";
import type { Located, RefResolver } from "./refs.ts";

/** For each dynamic anchor, the outermost schema that declares it on the path to a subschema. */
export type Scope = ReadonlyMap<string, Resolved>;

/** 2019-09's `$recursiveAnchor` is a dynamic anchor with no name. */
const RECURSIVE = "";

/**
 * The target of `$dynamicRef` or `$recursiveRef`. It depends only on the path through the schema,
 * so the reader resolves it by reading a definition once for each scope in which it is reached.
 */
export function resolveDynamic(
  refs: RefResolver,
  node: JsonObject,
  ref: string,
  scope: Scope,
): Resolved | undefined {
  const first = resolveRef(refs, node, ref);
  const name = ref.includes("#") ? ref.slice(ref.indexOf("#") + 1) : RECURSIVE;
  return first && declaresAnchor(first, name) ? (scope.get(name) ?? first) : first;
}

function declaresAnchor({ schema }: Located, name: string): boolean {
  if (!isObject(schema)) return false;
  return name === RECURSIVE ? schema.$recursiveAnchor === true : schema.$dynamicAnchor === name;
}

/** The scope after entering the resource that contains `node`. */
export function enterResource(refs: RefResolver, node: JsonObject, scope: Scope): Scope {
  let entered = scope;
  for (const name of refs.dynamicAnchors) {
    const target = scope.has(name) ? undefined : refs.resolve(node, `#${name}`);
    if (target && declaresAnchor(target, name)) entered = new Map(entered).set(name, { ...target, refs });
  }
  return entered;
}

export function sameScope(a: Scope, b: Scope): boolean {
  return a.size === b.size && [...a].every(([name, target]) => b.get(name)?.schema === target.schema);
}
