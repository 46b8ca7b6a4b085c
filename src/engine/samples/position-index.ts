import type { Path } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import { uniqueBy } from "../lists.ts";
import { mapKeys } from "./build.ts";
import { rootPosition, type ValuePosition } from "./positions.ts";
import type { Variant } from "./variant.ts";

/** A limit is needed because subschemas that merge in many combinations can produce endless positions. */
export const MAX_POSITIONS = 20_000;

/** Every position that the schema declares, once, by its shortest path, shallow ones first. */
export function* positionsOf(root: ValuePosition): Generator<ValuePosition> {
  const queue = [root];
  const seen = new Set([root.merged]);
  for (const position of queue) {
    yield position;
    for (const variant of queue.length < MAX_POSITIONS ? position.variants : []) {
      for (const key of childKeys(variant)) {
        const merged = variant.child(key);
        if (merged.sources.length === 0 || seen.has(merged)) continue;
        seen.add(merged);
        queue.push(position.below(variant, key));
      }
    }
  }
}

function childKeys(variant: Variant): (string | number)[] {
  if (variant.type === "object") return [...variant.keys, ...mapKeys(variant)];
  return variant.type === "array" ? Array.from({ length: variant.tupleLength + 1 }, (_, index) => index) : [];
}

/** Maps a subschema to its position: the path in a call or a result of the value that it describes. */
export class PositionIndex {
  /** The source schema, not its normal form. */
  readonly schema: JsonObject;
  readonly root: ValuePosition;
  #all: ValuePosition[] | undefined;
  #byPointer: Map<string, ValuePosition> | undefined;

  constructor(schema: JsonObject) {
    this.schema = schema;
    this.root = rootPosition(schema);
  }

  /** Every position that the schema declares, shallow ones first. */
  get all(): ValuePosition[] {
    this.#all ??= [...positionsOf(this.root)];
    return this.#all;
  }

  /** The position of the subschema at `pointer`. Undefined if no value uses it, as for an unused definition. */
  of(pointer: string): ValuePosition | undefined {
    if (!this.#byPointer) {
      this.#byPointer = new Map();
      for (const position of this.all.toReversed()) {
        for (const known of position.pointers) this.#byPointer.set(known, position);
      }
    }
    return this.#byPointer.get(pointer);
  }

  /** The position of a subschema, or of the nearest one around it that has a position. */
  near(pointer: string): ValuePosition {
    if (pointer === "") return this.root;
    return this.of(pointer) ?? this.near(pointer.slice(0, pointer.lastIndexOf("/")));
  }

  /** Follows a path as far as the schema declares it. Among union branches, it prefers the one with `pointer`. */
  along(path: Path, pointer?: string): ValuePosition {
    let candidates = [this.root];
    for (const step of path) {
      const next = candidates.flatMap((position) =>
        position.variants
          .filter(({ type }) => type === (typeof step === "number" ? "array" : "object"))
          .map((variant) => position.below(variant, keyFor(variant, step)))
          .filter(({ merged }) => merged.sources.length > 0),
      );
      if (next.length === 0) break;
      candidates = uniqueBy(next, ({ merged }) => merged);
    }
    const preferred = candidates.find((position) => pointer && position.pointers.includes(pointer));
    return preferred ?? (candidates[0] as ValuePosition);
  }
}

/** Replaces "*", which means any undeclared key in a diff's path, with a concrete key. */
function keyFor(variant: Variant, step: string | number): string | number {
  return step === "*" && !variant.keys.includes(step) ? (mapKeys(variant, 1)[0] ?? step) : step;
}
