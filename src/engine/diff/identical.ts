import { getOwn, isObject, type Json, type JsonObject, jsonEqual } from "../json/value.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { originOf, targetOf } from "../schema/normal-form.ts";

interface NodePair {
  left: Json | undefined;
  right: Json | undefined;
  /** The pair whose `$ref`s point to this one. */
  parent?: NodePair;
}

/** The fast path: finds subschemas that have the same normal form, also behind their `$ref`s. */
export class IdenticalSchemas {
  readonly #knownEqual = new Map<Json | undefined, Json | undefined>();
  /** Pairs that are known to differ, so that a deep change is not searched for again from each ancestor. */
  readonly #knownDifferent = new Map<Json | undefined, Json | undefined>();

  has(a: MergedSchema, b: MergedSchema): boolean {
    if (a.sources.length !== b.sources.length) return false;
    const stack = a.sources.map(({ schema }, i): NodePair => ({ left: schema, right: b.sources[i]?.schema }));
    const assumed = new Map<Json | undefined, Json | undefined>();
    for (let pair = stack.pop(); pair; pair = stack.pop()) {
      const { left, right } = pair;
      if (left === right || this.#knownEqual.get(left) === right || assumed.get(left) === right) continue;
      const targets: NodePair[] = [];
      if ((isObject(left) && assumed.has(left)) || !this.#same(left, right, targets)) {
        for (let above = pair.parent; above; above = above.parent)
          this.#knownDifferent.set(above.left, above.right);
        return false;
      }
      assumed.set(left, right);
      for (const target of targets) stack.push({ ...target, parent: pair });
    }
    for (const [left, right] of assumed) this.#knownEqual.set(left, right);
    return true;
  }

  /** Compares two nodes without following `$ref`s. Their targets are added to `targets`, to be compared later. */
  #same(a: Json | undefined, b: Json | undefined, targets: NodePair[]): boolean {
    if (a === b || typeof a !== "object" || a === null) return a === b;
    if (Array.isArray(a)) {
      return (
        Array.isArray(b) && a.length === b.length && a.every((item, i) => this.#same(item, b[i], targets))
      );
    }
    if (!isObject(b) || this.#knownDifferent.get(a) === b) return false;
    const keys = Object.keys(a);
    const [left, right] = [targetOf(a), targetOf(b)];
    const isLinked = left !== undefined && right !== undefined;
    const same =
      keys.length === Object.keys(b).length &&
      haveSameOrigin(a, b) &&
      keys.every((key) => (isLinked && key === "$ref") || this.#same(a[key], getOwn(b, key), targets));
    if (!same) this.#knownDifferent.set(a, b);
    else if (isLinked) targets.push({ left: left.schema, right: right.schema });
    return same;
  }
}

function haveSameOrigin(a: JsonObject, b: JsonObject): boolean {
  const [was, is] = [originOf(a), originOf(b)];
  return (
    was.dangling === is.dangling && !was.unread && !is.unread && jsonEqual(was.ignoredTypes, is.ignoredTypes)
  );
}
