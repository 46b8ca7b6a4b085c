import type { Context, Keyword, SchemaNode, ValidationPath, ValidationReturnType } from "json-schema-library";

interface Visit {
  data: unknown;
  errors: ValidationReturnType;
}

const targets = new WeakMap<Context, Map<string, SchemaNode>>();
/** The library keeps one path for the whole of one validation. */
const visits = new WeakMap<ValidationPath, Map<string, Visit>>();
const dynamicScopes = new WeakMap<Context, boolean>();

/**
 * The library compiles a `$ref`'s target anew each time that a value reaches it, and validates it anew by each
 * route. That is slow on real catalogs, and endless on `$ref`s that double at each level.
 */
export function rememberingRefs(keyword: Keyword): Keyword {
  return {
    ...keyword,
    parse(node) {
      const errors = keyword.parse?.(node);
      if (isPlainRef(node)) rememberTarget(node);
      return errors;
    },
    validate(params) {
      const { node, data, pointer, path } = params;
      if (!isPlainRef(node) || hasDynamicScope(node.context)) return keyword.validate?.(params);
      const known = entryOf(visits, path, () => new Map());
      const key = `${node.$ref} ${pointer}`;
      const visit = known.get(key);
      if (visit && visit.data === data) return visit.errors;
      const found = keyword.validate?.(params);
      const errors = Array.isArray(found) ? [...new Set(found)] : found;
      known.set(key, { data, errors });
      return errors;
    },
  };
}

function isPlainRef({ $ref, schema }: SchemaNode): boolean {
  return typeof $ref === "string" && schema.$dynamicRef === undefined && schema.$recursiveRef === undefined;
}

function rememberTarget(node: SchemaNode): void {
  const resolve = node.resolveRef.bind(node);
  node.resolveRef = (args) => {
    const known = entryOf(targets, node.context, () => new Map());
    const target = known.get(node.$ref as string) ?? resolve(args);
    known.set(node.$ref as string, target);
    return target;
  };
}

/** With dynamic anchors, a verdict depends on the route by which a value came. */
function hasDynamicScope(context: Context): boolean {
  return entryOf(dynamicScopes, context, () =>
    Object.values(context.refs).some(({ schema }) => schema.$dynamicAnchor || schema.$recursiveAnchor),
  );
}

function entryOf<K extends object, V>(map: WeakMap<K, V>, key: K, create: () => V): V {
  if (!map.has(key)) map.set(key, create());
  return map.get(key) as V;
}
