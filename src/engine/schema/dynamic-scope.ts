import { remotes } from "json-schema-library/remotes";
import { isObject, type JsonObject } from "../json/value.ts";
import { type Located, RefResolver } from "./refs.ts";
import { walkSchema } from "./walk.ts";

/** A subschema of the source, or of a dialect's meta-schema. */
export interface Place extends Located {
  refs: RefResolver;
}

/** The outermost holder of each dynamic anchor on the way to a subschema. */
export type Scope = ReadonlyMap<string, Place>;

/** 2019-09's `$recursiveAnchor` is a dynamic anchor with no name. */
const RECURSIVE = "";

const META_SCHEMAS = new Map(
  (remotes as JsonObject[]).map((root) => [addressOf(String(root.$id ?? root.id)), new RefResolver(root)]),
);

function addressOf(uri: string): string {
  return uri.replace(/^https?:|#.*$/g, "");
}

/** The target of a reference. The meta-schemas ship with json-schema-library; nothing is fetched. */
export function resolve(refs: RefResolver, holder: JsonObject, ref: string): Place | undefined {
  const local = refs.resolve(holder, ref);
  if (local) return { ...local, refs };
  if (!URL.canParse(ref, refs.baseOf(holder))) return undefined;
  const url = new URL(ref, refs.baseOf(holder));
  const meta = META_SCHEMAS.get(addressOf(url.href));
  const found = meta?.resolve(meta.root as JsonObject, url.hash || "#");
  return meta && found && { ...found, refs: meta };
}

/**
 * The target of `$dynamicRef` or `$recursiveRef`. It depends only on the way taken through the schema,
 * so the reader settles it by reading a definition once for each scope in which it is reached.
 */
export function resolveDynamic(
  refs: RefResolver,
  holder: JsonObject,
  ref: string,
  scope: Scope,
): Place | undefined {
  const first = resolve(refs, holder, ref);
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
  for (const name of anchorNames(refs)) {
    const holder = scope.has(name) ? undefined : refs.resolve(node, `#${name}`);
    if (holder && holdsAnchor(holder, name)) entered = new Map(entered).set(name, { ...holder, refs });
  }
  return entered;
}

const knownAnchorNames = new WeakMap<RefResolver, Set<string>>();

function anchorNames(refs: RefResolver): Set<string> {
  const known = knownAnchorNames.get(refs);
  if (known) return known;
  const names = new Set<string>();
  walkSchema(refs.root, (node) => {
    if (!isObject(node)) return;
    if (typeof node.$dynamicAnchor === "string") names.add(node.$dynamicAnchor);
    if (node.$recursiveAnchor === true) names.add(RECURSIVE);
  });
  knownAnchorNames.set(refs, names);
  return names;
}

export function sameScope(a: Scope, b: Scope): boolean {
  return a.size === b.size && [...a].every(([name, place]) => b.get(name)?.schema === place.schema);
}
