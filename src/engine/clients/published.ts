import { valueAt } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../json/value.ts";
import { type RefResolver, refsOf } from "../schema/refs.ts";
import { schemaSteps } from "../schema/steps.ts";
import { COMBINATORS, isSchema } from "../schema/walk.ts";

/** Maps a pointer into a stage's rewritten copy of `root` to the closest subschema of `root` itself. */
export function nearestSubschema(root: JsonObject, pointer: string): string {
  return pointer === "" || isSchema(valueAt(root, pointer)) ? pointer : counterpartOf(refsOf(root), pointer);
}

/** The pointer that a subschema had before it, or one of its ancestors, was moved. */
export function originOf(pointer: string, moved: ReadonlyMap<string, string>): string {
  if (moved.size === 0) return pointer;
  for (let outer = pointer; ; outer = outer.slice(0, outer.lastIndexOf("/"))) {
    const origin = moved.get(outer);
    if (origin !== undefined) return origin + pointer.slice(outer.length);
    if (outer === "") return pointer;
  }
}

/**
 * Maps a pointer into a rewritten copy of `refs.root` back to the original. The copy may have inlined `$ref`s,
 * merged branches, written `anyOf` for `oneOf`, or wrapped a schema in an `anyOf`. A subschema that the copy
 * added maps to its nearest ancestor.
 */
export function counterpartOf(refs: RefResolver, pointer: string): string {
  const steps = schemaSteps(pointer).map((step, at, all) => step.pointer.slice(all[at - 1]?.pointer.length));
  const tried = new Set<string>();
  let best = { at: "", done: 0 };

  const search = (node: Json | undefined, at: string, done: number): boolean => {
    if (!isSchema(node) || tried.has(`${done} ${at}`)) return false;
    tried.add(`${done} ${at}`);
    if (done > best.done) best = { at, done };
    const step = steps[done];
    if (step === undefined) return true;
    const take = (below: string, taken: number): boolean => search(valueAt(node, below), at + below, taken);
    if (take(step, done + 1)) return true;
    if (step.startsWith("/anyOf/") && (take(step.replace("any", "one"), done + 1) || take("", done + 1)))
      return true;
    if (!isObject(node)) return false;
    const target = refs.resolve(node);
    if (target && search(target.schema, target.pointer, done)) return true;
    return COMBINATORS.some((keyword) => {
      const branches = node[keyword];
      return Array.isArray(branches) && branches.some((_, index) => take(`/${keyword}/${index}`, done));
    });
  };
  search(refs.root, "", 0);
  return best.at;
}
