import { getOwn, isObject, type Json, type JsonObject } from "../json/value.ts";
import { ignoresRefSiblings } from "../schema/dialect.ts";
import type { RefResolver } from "../schema/refs.ts";
import { dependsOnDialect, type Shape } from "./shape.ts";

interface Pair {
  left: Json | undefined;
  right: Json | undefined;
  /** The pair whose `$ref`s led here. */
  user?: Pair;
}

/** The fast path: finds subschemas that are the same text, and whose `$ref`s lead to the same text. */
export class Twins {
  readonly #before: RefResolver;
  readonly #after: RefResolver;
  readonly #proven = new Map<Json | undefined, Json | undefined>();
  /** Where a search last failed, so that a deep change is not sought again from each level above it. */
  readonly #refuted = new Map<Json | undefined, Json | undefined>();

  constructor(before: RefResolver, after: RefResolver) {
    this.#before = before;
    this.#after = after;
  }

  has(a: Shape, b: Shape): boolean {
    if (a.sources.length !== b.sources.length) return false;
    const waiting = a.sources.map(({ schema }, i): Pair => ({ left: schema, right: b.sources[i]?.schema }));
    const assumed = new Map<Json | undefined, Json | undefined>();
    for (let pair = waiting.pop(); pair; pair = waiting.pop()) {
      const { left, right } = pair;
      if (this.#proven.get(left) === right || assumed.get(left) === right) continue;
      const targets: Pair[] = [];
      if ((isObject(left) && assumed.has(left)) || !this.#sameText(left, right, targets)) {
        for (let user = pair.user; user; user = user.user) this.#refuted.set(user.left, user.right);
        return false;
      }
      assumed.set(left, right);
      for (const target of targets) waiting.push({ ...target, user: pair });
    }
    for (const [left, right] of assumed) this.#proven.set(left, right);
    return true;
  }

  #sameText(a: Json | undefined, b: Json | undefined, targets: Pair[]): boolean {
    if (typeof a !== "object" || a === null) return a === b;
    if (Array.isArray(a)) {
      return (
        Array.isArray(b) && a.length === b.length && a.every((item, i) => this.#sameText(item, b[i], targets))
      );
    }
    if (!isObject(b) || this.#refuted.get(a) === b) return false;
    const keys = Object.keys(a);
    const same =
      keys.length === Object.keys(b).length &&
      keys.every((key) => this.#readsAlike(key) && this.#sameText(a[key], getOwn(b, key), targets)) &&
      (typeof a.$ref !== "string" || this.#follow(a, b, targets));
    if (!same) this.#refuted.set(a, b);
    return same;
  }

  #readsAlike(key: string): boolean {
    if (key === "$dynamicRef" || key === "$recursiveRef") return false;
    return this.#before.dialect === this.#after.dialect || !dependsOnDialect(key);
  }

  #follow(a: JsonObject, b: JsonObject, targets: Pair[]): boolean {
    const siblingsAlike =
      ignoresRefSiblings(this.#before.dialect) === ignoresRefSiblings(this.#after.dialect);
    if (!siblingsAlike && Object.keys(a).length > 1) return false;
    const [left, right] = [this.#before.resolve(a), this.#after.resolve(b)];
    if (left && right) targets.push({ left: left.schema, right: right.schema });
    return Boolean(left) === Boolean(right);
  }
}
