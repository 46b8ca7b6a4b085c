import type { Path } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import { type MergedSchema, Merger } from "../schema/merge/merger.ts";
import type { Reading } from "../schema/reader.ts";
import { mapKeys } from "./build.ts";
import { positionBelow, positionsOf, rootPosition, type ValuePosition } from "./positions.ts";
import { type Variant, variantsOf } from "./variant.ts";

/** Maps a subschema to its position: the path in a call or a result of the value that it describes. */
export class PositionIndex {
  /** The source schema, not its normal form. */
  readonly schema: JsonObject;
  readonly reading: Reading;
  readonly root: MergedSchema;
  #all: ValuePosition[] | undefined;
  #byPointer: Map<string, ValuePosition> | undefined;

  constructor(schema: JsonObject) {
    this.schema = schema;
    ({ reading: this.reading, root: this.root } = new Merger(schema));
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
        for (const known of pointersAt(position)) this.#byPointer.set(known, position);
      }
    }
    return this.#byPointer.get(pointer);
  }

  /** The position of a subschema, or of the nearest one around it that has a position. */
  near(pointer: string): ValuePosition {
    if (pointer === "") return rootPosition(this.root);
    return this.of(pointer) ?? this.near(pointer.slice(0, pointer.lastIndexOf("/")));
  }

  /** Follows a path as far as the schema declares it. Among union branches, it prefers the one with `pointer`. */
  along(path: Path, pointer?: string): ValuePosition {
    let candidates = [rootPosition(this.root)];
    for (const step of path) {
      const next = candidates.flatMap((position) =>
        variantsOf(position.merged)
          .filter(({ type }) => type === (typeof step === "number" ? "array" : "object"))
          .map((variant) => positionBelow(position, variant, keyFor(variant, step)))
          .filter(({ merged }) => merged.sources.length > 0),
      );
      if (next.length === 0) break;
      const seen = new Set<MergedSchema>();
      candidates = next.filter(({ merged }) => !seen.has(merged) && seen.add(merged));
    }
    const preferred = candidates.find((position) => pointer && pointersAt(position).includes(pointer));
    return preferred ?? (candidates[0] as ValuePosition);
  }
}

/** Replaces "*", which means any undeclared key in a diff's path, with a concrete key. */
function keyFor(variant: Variant, step: string | number): string | number {
  return step === "*" && !variant.keys.includes(step) ? (mapKeys(variant, 1)[0] ?? step) : step;
}

/** The pointers of all subschemas that apply at a position, in any branch. */
export function pointersAt({ merged }: ValuePosition): string[] {
  const parts = variantsOf(merged).flatMap((variant) => variant.parts);
  return [...merged.sources, ...parts].map(({ pointer }) => pointer);
}
