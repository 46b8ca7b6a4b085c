import { isObject, type JsonObject } from "../json/value.ts";
import { holdsDefinitions } from "./definitions.ts";
import type { RefResolver } from "./refs.ts";
import { type Schema, subschemasOf } from "./walk.ts";

/** A program that inlines a schema with more subschemas than this hangs, or runs out of memory. */
export const MAX_INLINED_PARTS = 1_000_000;
/** zod and the validators follow `$ref`s by recursion, and the call stack would not hold much more. */
const MAX_INLINED_LEVELS = 1000;

/** What is wrong at `tooDeepAt`, as the rest of a sentence about that schema. */
export const TOO_DEEP = `starts a chain of \`$ref\`s that is over ${MAX_INLINED_LEVELS} levels deep`;

export interface Inlined {
  /** The number of subschemas after inlining. Only a lower bound if `tooDeepAt` is set. */
  parts: number;
  /** The target of the first `$ref` in a chain that cannot be followed to its end. */
  tooDeepAt?: string;
}

interface InlinedSize {
  parts: number;
  levels: number;
}

const isApplied = (keyword: string): boolean => !holdsDefinitions(keyword);
const LEAF: InlinedSize = { parts: 1, levels: 1 };

/** Measures a schema as it would be with its `$ref`s inlined, in time that is linear in its real size. */
export function measureInlined(refs: RefResolver): Inlined {
  const known = new Map<JsonObject, InlinedSize>();
  let tooDeepAt: string | undefined;

  const measure = (schema: Schema, depth: number, chainStart?: string): InlinedSize => {
    if (!isObject(schema)) return LEAF;
    const measured = known.get(schema);
    if (depth + (measured ?? LEAF).levels > MAX_INLINED_LEVELS) tooDeepAt ??= chainStart ?? "";
    if (measured || tooDeepAt !== undefined) return measured ?? LEAF;
    // A recursive `$ref` is never inlined, so it counts once.
    known.set(schema, LEAF);
    const target = refs.resolve(schema);
    const below = target ? [measure(target.schema, depth + 1, chainStart ?? target.pointer)] : [];
    for (const child of subschemasOf(schema, isApplied)) below.push(measure(child, depth + 1, chainStart));
    const extent = below.reduce(
      (sum, { parts, levels }) => ({ parts: sum.parts + parts, levels: Math.max(sum.levels, levels + 1) }),
      LEAF,
    );
    known.set(schema, extent);
    return extent;
  };
  return { parts: measure(refs.root, 0).parts, tooDeepAt };
}
