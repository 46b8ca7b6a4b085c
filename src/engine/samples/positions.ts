import { memoize } from "../cache/memoize.ts";
import type { Path } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject, setOwn } from "../json/value.ts";
import { type MergedSchema, Merger } from "../schema/merge/merger.ts";
import type { Leniency } from "../schema/validator.ts";
import { accepts, type BuildOptions, ValueBuilder } from "./build.ts";
import { stepsInto, variantFor } from "./value-path.ts";
import { type Variant, variantsOf } from "./variant.ts";

/** Every example call needs the smallest values of its location's ancestors, so they are cached. */
const smallestByName = memoize((_: Variant) => new Map<string, Json | undefined>());

/** One argument or nested value of a call or a result: its path, and the schema that applies to it. */
export class ValuePosition {
  readonly merged: MergedSchema;
  readonly path: Path;
  /** The parent position, and the variant of it that has this one as a child. */
  readonly parent: { position: ValuePosition; variant: Variant } | undefined;

  constructor(merged: MergedSchema, path: Path = [], parent?: ValuePosition["parent"]) {
    this.merged = merged;
    this.path = path;
    this.parent = parent;
  }

  get pointer(): string {
    return this.merged.pointer;
  }

  /** The pointers of all subschemas that apply here, in any branch. */
  get pointers(): string[] {
    const parts = this.variants.flatMap((variant) => variant.parts);
    return [...this.merged.sources, ...parts].map(({ pointer }) => pointer);
  }

  /** The last property name on the path. Sample values are guessed from it. */
  get name(): string {
    return this.path.findLast((key) => typeof key === "string") ?? "";
  }

  get variants(): Variant[] {
    return variantsOf(this.merged);
  }

  below(variant: Variant, key: string | number): ValuePosition {
    return new ValuePosition(variant.child(key), [...this.path, key], { position: this, variant });
  }

  /** The position that a path in `value` leads to, or the last one on the way that the schema declares. */
  inside(value: Json | undefined, path: Path): ValuePosition {
    const steps = stepsInto(this.merged, value, path);
    return steps.reduce<ValuePosition>((position, { variant, key }) => position.below(variant, key), this);
  }

  accepts(value: Json, leniency?: Leniency): boolean {
    return accepts(this.merged, value, leniency);
  }

  variantFor(value: Json): Variant | undefined {
    return variantFor(this.merged, value);
  }

  /** A new value, from any of `variants`; `nth` asks for a different one. Undefined if none is found. */
  build(options: BuildOptions, variants = this.variants, nth = 0): Json | undefined {
    return new ValueBuilder(options).value(this.merged, this.name, nth, variants);
  }

  /** The smallest valid value, or else one built with `lenient`. It is cached, so do not modify it. */
  smallest(variants = this.variants): Json | undefined {
    const build = (): Json | undefined => {
      const valid = this.build({}, variants);
      return valid !== undefined ? valid : this.build({ lenient: true }, variants);
    };
    const [only] = variants;
    if (!only || variants.length > 1) return build();
    const byName = smallestByName(only);
    if (!byName.has(this.name)) byName.set(this.name, build());
    return byName.get(this.name);
  }

  /** A value without the keys and items that its schema does not require. */
  pruned(value: Json): Json {
    const variant = this.variantFor(value);
    if (!variant || variant.choices || variant.dangling) return value;
    if (Array.isArray(value)) {
      const length = Math.max(1, variant.limit("minItems"), variant.tupleLength);
      return value.slice(0, length).map((item, index) => this.below(variant, index).pruned(item));
    }
    if (!isObject(value)) return value;
    const kept = Object.entries(value).filter(([key]) => variant.required.includes(key));
    return Object.fromEntries(kept.map(([key, member]) => [key, this.below(variant, key).pruned(member)]));
  }

  /** The smallest call with `value` here. If `value` is undefined, the call leaves this key out. */
  callWith(value: Json | undefined): JsonObject | undefined {
    if (!this.parent) return isObject(value) ? value : undefined;
    const { position: outer, variant } = this.parent;
    const container = outer.smallest([variant]);
    const key = this.path.at(-1) as string | number;
    if (Array.isArray(container) && value !== undefined)
      return outer.callWith(container.toSpliced(Math.min(Number(key), variant.tupleLength), 1, value));
    if (!isObject(container)) return undefined;
    const object = { ...container };
    if (value === undefined) delete object[key];
    else setOwn(object, String(key), value);
    return outer.callWith(object);
  }

  /** The calls that `callWith` can build for these values. */
  callsWith(values: (Json | undefined)[]): JsonObject[] {
    return values.map((value) => this.callWith(value)).filter(isObject);
  }
}

export function rootPosition(schema: JsonObject): ValuePosition {
  return new ValuePosition(new Merger(schema).root);
}
