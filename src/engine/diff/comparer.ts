import type { Alternative } from "../schema/merge/alternatives.ts";
import { type MergedSchema, Merger } from "../schema/merge/merger.ts";
import type { Schema } from "../schema/walk.ts";
import { code } from "../text.ts";
import { alternativesOf } from "./alternatives.ts";
import { tooLarge } from "./branches.ts";
import { type Comparer, Comparison, type Directions, type StringInclusion } from "./comparison.ts";
import { compareAnnotations, compareTypeHints } from "./hints.ts";
import { IdenticalSchemas } from "./identical.ts";
import { compareKinds } from "./kinds.ts";

const MAX_STEPS = 200_000;
const MAX_DEPTH = 200;

/** Walks two schemas together. Each pair of subschemas is compared once, however many `$ref`s lead to it. */
export class SchemaComparer implements Comparer {
  readonly isSubset: StringInclusion | undefined;
  readonly #identical = new IdenticalSchemas();
  readonly #done = new Map<string, Comparison>();
  /** The comparisons in progress, and whether a cycle has used the unfinished result of each. */
  readonly #open = new Map<Comparison, boolean>();
  readonly #assumed = new Map<string, Directions>();
  #needsAnotherPass = false;
  #steps = 0;

  constructor(isSubset?: StringInclusion) {
    this.isSubset = isSubset;
  }

  /** Iterates to a fixed point, starting from the assumption that a cycle changes nothing. */
  compareRoots(before: Schema, after: Schema): Comparison {
    const roots = [new Merger(before).root, new Merger(after).root] as const;
    let result: Comparison;
    do {
      this.#needsAnotherPass = false;
      this.#done.clear();
      result = this.compare(...roots);
    } while (this.#needsAnotherPass);
    return result;
  }

  spend(steps: number): boolean {
    this.#steps += steps;
    return this.#steps <= MAX_STEPS;
  }

  compare(before: MergedSchema, after: MergedSchema): Comparison {
    const key = `${before.id} ${after.id}`;
    const known = this.#done.get(key);
    if (known) {
      if (this.#open.has(known)) this.#open.set(known, true);
      return known;
    }
    const result = new Comparison(before, after);
    this.#done.set(key, result);
    if (this.#identical.has(before, after)) return result;
    if (!this.spend(1) || this.#open.size > MAX_DEPTH) return tooLarge(result);

    const assumed = this.#assumed.get(key) ?? 0;
    result.effect = assumed;
    this.#open.set(result, false);
    this.#fill(result);
    if (this.#open.get(result) && result.effect !== assumed) {
      this.#assumed.set(key, result.effect);
      this.#needsAnotherPass = true;
    }
    this.#open.delete(result);
    return result;
  }

  #fill(result: Comparison): void {
    const [was, is] = [alternativesOf(result.before), alternativesOf(result.after)];
    if (!was || !is || !this.spend((was.length ** 2 + is.length ** 2) / 8)) {
      tooLarge(result);
      return;
    }
    compareTypeHints(result);
    const dangling = danglingOnlyIn(was, is) ?? danglingOnlyIn(is, was);
    if (dangling === undefined) compareKinds(this, result, was, is);
    else {
      const reason = `depends on ${code(dangling)}, which has no target`;
      result.note("undecided", "$ref", `${reason}, so Wiretype cannot decide what changed`, {
        tag: "dangling-ref",
      });
    }
    compareAnnotations(result, result.before.parts, result.after);
  }
}

function danglingOnlyIn(these: Alternative[], others: Alternative[]): string | undefined {
  const known = new Set(others.flatMap(({ merged }) => merged.dangling));
  return these.flatMap(({ merged }) => merged.dangling).find((ref) => !known.has(ref));
}
