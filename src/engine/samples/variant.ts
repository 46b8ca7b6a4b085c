import { getOrCreate, memoize } from "../cache/memoize.ts";
import { includesJson, isObject, type Json, type JsonType, jsonTypeOf } from "../json/value.ts";
import { KEYWORDS } from "../schema/keywords.ts";
import { forEachAlternative } from "../schema/merge/alternatives.ts";
import {
  itemOf,
  keywordValues,
  propertyNames,
  propertyOf,
  requiredNames,
  tupleLength,
} from "../schema/merge/members.ts";
import { acceptsNothing, type MergedSchema, type Part, type Union } from "../schema/merge/merger.ts";
import { below, type Subschema } from "../schema/normal-form.ts";
import { allowsType, commonTypes, typesOfValues, withoutImplied } from "../schema/types.ts";
import { passesScalarKeywords, validateNode } from "../schema/validator.ts";

/** Keywords that the value builder does not fully apply, so its value must be validated. */
const NEEDS_CHECK = new Set([
  ...["oneOf", "not", "if", "contains", "propertyNames"],
  ...["dependentRequired", "dependentSchemas", "unevaluatedItems", "unevaluatedProperties"],
]);

/** One form that a value can take: a schema with one branch chosen in every union, and a single type. */
export class Variant {
  readonly parts: Part[];
  readonly type: JsonType;
  /** The only values allowed, where `const` or `enum` lists them. */
  readonly choices: Json[] | undefined;
  /** True if one of its subschemas has a `$ref` with no target. */
  readonly dangling: boolean;
  readonly merged: MergedSchema;
  #needsCheck: boolean | undefined;
  #keys: string[] | undefined;
  #required: string[] | undefined;
  #children: Map<string | number, MergedSchema> | undefined;

  constructor(merged: MergedSchema, type: JsonType) {
    this.merged = merged;
    this.parts = merged.parts;
    this.type = type;
    this.choices = merged.values;
    this.dangling = merged.dangling.length > 0;
  }

  /** True if there are no keys or items to build. */
  get isScalar(): boolean {
    return this.choices !== undefined || (this.type !== "object" && this.type !== "array");
  }

  /** No keyword limits the type, so `type` is only a guess. */
  get isTypeGuessed(): boolean {
    return !this.parts.some(({ schema }) => "type" in schema || "enum" in schema || "const" in schema);
  }

  /** True if no keyword states or suggests a type. */
  get isUntyped(): boolean {
    return this.isTypeGuessed && !this.dangling && !hintedType(this.parts);
  }

  get needsCheck(): boolean {
    this.#needsCheck ??= this.parts.some(({ schema }) =>
      Object.keys(schema).some((keyword) => NEEDS_CHECK.has(keyword)),
    );
    return this.#needsCheck;
  }

  /** The keys that the author declares. Those of a meta-schema are left out. */
  get keys(): string[] {
    this.#keys ??= [...propertyNames({ parts: this.parts.filter((part) => !part.inMetaSchema) })];
    return this.#keys;
  }

  get required(): string[] {
    this.#required ??= [...requiredNames(this.merged)];
    return this.#required;
  }

  get tupleLength(): number {
    return tupleLength(this.merged);
  }

  /** The keyword's value in each of the merged subschemas that has it. */
  all(keyword: string): Json[] {
    return keywordValues(this, keyword);
  }

  /** The strictest value of a limit keyword, such as `minimum`. Infinite if no subschema sets it. */
  limit(keyword: string): number {
    const isLower = keyword.startsWith("min") || keyword === "exclusiveMinimum";
    let tightest = isLower ? -Infinity : Infinity;
    for (const { schema } of this.parts) {
      const limit = schema[keyword];
      if (typeof limit === "number" && limit > tightest === isLower) tightest = limit;
    }
    return tightest;
  }

  has(keyword: string): boolean {
    return this.parts.some(({ schema }) => schema[keyword] !== undefined);
  }

  hasTypeOf(value: Json): boolean {
    return allowsType([this.type], jsonTypeOf(value));
  }

  /** A quick test of type, `enum` and scalar keywords. It ignores nested values and the `NEEDS_CHECK` keywords. */
  admits(value: Json): boolean {
    if (!this.hasTypeOf(value)) return false;
    if (this.choices && !includesJson(this.choices, value)) return false;
    return this.parts.every(({ schema }) => passesScalarKeywords(schema, value));
  }

  /** Like `admits`, but a guessed type rules out no other type. */
  mayAdmit(value: Json): boolean {
    return this.admits(value) || (this.isTypeGuessed && !this.hasTypeOf(value));
  }

  /** The merged schema of one key or item. */
  child(key: string | number): MergedSchema {
    this.#children ??= new Map();
    return getOrCreate(this.#children, key, () =>
      typeof key === "number" ? itemOf(this.merged, key) : propertyOf(this.merged, key),
    );
  }

  /** What to build an item from: the first item must also match `contains`. */
  itemToBuild(index: number): MergedSchema {
    const item = this.child(Math.min(index, this.tupleLength));
    const contained = index === 0 ? this.parts.flatMap((part) => below(part, "contains")) : [];
    return contained.length > 0 ? item.merger.merge([...item.sources, ...contained]) : item;
  }

  /** For each `if`: this variant merged with `if` and `then`, and merged with `else`. */
  get conditional(): Variant[] {
    return this.parts
      .filter(({ schema }) => schema.if !== undefined)
      .flatMap((part) => [[...below(part, "if"), ...below(part, "then")], below(part, "else")])
      .flatMap((extra) => this.#mergedWith(extra))
      .filter(({ type }) => type === this.type);
  }

  /** This variant merged with the `then`, `else` and dependent schemas that apply to `value`. Empty if none is new. */
  withConditionsFor(value: Json): Variant[] {
    const keys = isObject(value) ? Object.keys(value) : [];
    const extra = this.parts.flatMap((part) => [
      ...below(part, "if").flatMap(({ schema }) =>
        below(part, validateNode(schema, value).valid ? "then" : "else"),
      ),
      ...keys.flatMap((key) => below(part, "dependentSchemas", key)),
    ]);
    const added = extra.filter(
      ({ schema, pointer }) => isObject(schema) && !this.parts.some((part) => part.pointer === pointer),
    );
    return this.#mergedWith(added);
  }

  #mergedWith(extra: Subschema[]): Variant[] {
    const { merger, sources, unions } = this.merged;
    return extra.length > 0 ? listVariants(merger.merge([...sources, ...extra]), unions) : [];
  }
}

/** Unions multiply, so at most this many combinations are built that use no new branch. */
const MAX_REPEATS = 48;
const MAX_STEPS_FOR_ALL = 5000;
const skippedBranches = new WeakMap<Variant[], Subschema>();

/** The variants of a schema. Each union branch is in at least one, unless `skippedBranchOf` reports a gap. */
export const variantsOf = memoize((merged: MergedSchema) => listVariants(merged));

/** Every combination of branches, for a comparison. Throws if there are too many. */
export const everyVariantOf = memoize((merged: MergedSchema): Variant[] => {
  if (merged.unions.length === 0) return variantsOf(merged);
  const all: Variant[] = [];
  const isComplete = forEachAlternative(merged, { first: "outer", maxSteps: MAX_STEPS_FOR_ALL }, (each) => {
    all.push(...variantsOfDecided(each.merged));
    return true;
  });
  if (!isComplete) throw new Error("Its unions multiply too far to be compared.");
  // Caches are keyed by variant, so reuse the usual list when it is complete.
  const limited = variantsOf(merged);
  return all.length === limited.length ? limited : nullLast(all);
});

function listVariants(start: MergedSchema, decided: Union[] = []): Variant[] {
  if (start.unions.length === 0) return nullLast(variantsOfDecided(start));
  const variants: Variant[] = [];
  const taken = new Set<Subschema>();
  let repeats = 0;
  const isComplete = forEachAlternative(start, { first: "outer", decided }, ({ merged, choices }) => {
    const before = taken.size;
    for (const { union, index } of choices) taken.add(union.branches[index] as Subschema);
    if (taken.size > before || repeats++ < MAX_REPEATS) variants.push(...variantsOfDecided(merged));
    return true;
  });
  if (!isComplete) {
    const unions = new Set([
      ...start.unions,
      ...variants.flatMap(({ parts }) => parts.flatMap((part) => part.unions)),
    ]);
    const skipped = [...unions].flatMap(({ branches }) => branches).find((branch) => !taken.has(branch));
    if (skipped) skippedBranches.set(variants, skipped);
  }
  return nullLast(variants);
}

/** The first branch that is in none of the schema's variants, because its unions have too many combinations. */
export function skippedBranchOf(merged: MergedSchema): Subschema | undefined {
  return skippedBranches.get(variantsOf(merged));
}

function variantsOfDecided(merged: MergedSchema): Variant[] {
  return acceptsNothing(merged) ? [] : typesToTry(merged).map((type) => new Variant(merged, type));
}

/** A null value tests the least of a schema, so it is tried last. */
function nullLast(variants: Variant[]): Variant[] {
  return variants.length < 2
    ? variants
    : variants.sort((a, b) => Number(a.type === "null") - Number(b.type === "null"));
}

/** The types that every part allows, or else those that its keywords suggest. */
function typesToTry({ types, values, parts, dangling }: MergedSchema): JsonType[] {
  const allowed = commonTypes(types, values && typesOfValues(values));
  if (allowed) return withoutImplied(allowed);
  const hint = hintedType(parts);
  if (hint) return [hint];
  const isObjectLikely = dangling.length > 0 || parts.some(({ pointer }) => pointer === "");
  return isObjectLikely ? ["object"] : ["string", "number", "object"];
}

/** The type that the keywords are about. */
function hintedType(parts: Part[]): JsonType | undefined {
  for (const { schema } of parts) {
    const hints = Object.keys(schema).map((key) => (key === "format" ? "string" : KEYWORDS.get(key)?.on));
    const hint = (["object", "array", "string", "number"] as const).find((type) => hints.includes(type));
    if (hint) return hint;
  }
  return undefined;
}
