import { getOwn, isObject, type Json, type JsonObject, jsonEqual } from "../json/value.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { originOf, targetOf } from "../schema/normal-form.ts";

interface NodePair {
  left: Json | undefined;
  right: Json | undefined;
  /** The pair whose `$ref`s led here. */
  user?: NodePair;
}

/** The fast path: finds subschemas with the same normal form, whose `$ref`s lead to such subschemas too. */
export class Twins {
  readonly #proven = new Map<Json | undefined, Json | undefined>();
  /** Where a search last failed, so that a deep change is not sought again from each level above it. */
  readonly #refuted = new Map<Json | undefined, Json | undefined>();

  has(a: MergedSchema, b: MergedSchema): boolean {
    if (a.sources.length !== b.sources.length) return false;
    const waiting = a.sources.map(
      ({ schema }, i): NodePair => ({ left: schema, right: b.sources[i]?.schema }),
    );
    const assumed = new Map<Json | undefined, Json | undefined>();
    for (let pair = waiting.pop(); pair; pair = waiting.pop()) {
      const { left, right } = pair;
      if (left === right || this.#proven.get(left) === right || assumed.get(left) === right) continue;
      const targets: NodePair[] = [];
      if ((isObject(left) && assumed.has(left)) || !this.#same(left, right, targets)) {
        for (let user = pair.user; user; user = user.user) this.#refuted.set(user.left, user.right);
        return false;
      }
      assumed.set(left, right);
      for (const target of targets) waiting.push({ ...target, user: pair });
    }
    for (const [left, right] of assumed) this.#proven.set(left, right);
    return true;
  }

  /** Leaves the targets of `$ref`s in `targets`, to be compared later. */
  #same(a: Json | undefined, b: Json | undefined, targets: NodePair[]): boolean {
    if (a === b || typeof a !== "object" || a === null) return a === b;
    if (Array.isArray(a)) {
      return (
        Array.isArray(b) && a.length === b.length && a.every((item, i) => this.#same(item, b[i], targets))
      );
    }
    if (!isObject(b) || this.#refuted.get(a) === b) return false;
    const keys = Object.keys(a);
    const [left, right] = [targetOf(a), targetOf(b)];
    const isLinked = left !== undefined && right !== undefined;
    const same =
      keys.length === Object.keys(b).length &&
      haveSameOrigin(a, b) &&
      keys.every((key) => (isLinked && key === "$ref") || this.#same(a[key], getOwn(b, key), targets));
    if (!same) this.#refuted.set(a, b);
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
