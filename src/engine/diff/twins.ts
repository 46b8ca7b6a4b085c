import { getOwn, isObject, type Json, type JsonObject } from "../json/value.ts";
import { ignoresRefSiblings } from "../schema/dialect.ts";
import type { RefResolver } from "../schema/refs.ts";
import { dependsOnDialect, type Shape } from "./shape.ts";

type Pair = [Json | undefined, Json | undefined];

/** The fast path: finds subschemas that are the same text, and whose `$ref`s lead to the same text. */
export class Twins {
  readonly #before: RefResolver;
  readonly #after: RefResolver;
  readonly #proven = new Map<Json | undefined, Json | undefined>();
  /** Where a search last failed, so that a deep change is not sought again from each level above it. */
  readonly #refuted = new Map<JsonObject, JsonObject>();

  constructor(before: RefResolver, after: RefResolver) {
    this.#before = before;
    this.#after = after;
  }

  has(a: Shape, b: Shape): boolean {
    if (a.sources.length !== b.sources.length) return false;
    const waiting = a.sources.map(({ schema }, i): Pair => [schema, b.sources[i]?.schema]);
    const assumed = new Map<Json | undefined, Json | undefined>();
    for (let pair = waiting.pop(); pair; pair = waiting.pop()) {
      const [left, right] = pair;
      if (this.#proven.get(left) === right || assumed.get(left) === right) continue;
      if (isObject(left) && assumed.has(left)) return false;
      assumed.set(left, right);
      if (!this.#sameText(left, right, waiting)) return false;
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
    if (left && right) targets.push([left.schema, right.schema]);
    return Boolean(left) === Boolean(right);
  }
}
