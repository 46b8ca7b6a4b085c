import { includesJson, isObject, type Json, type JsonType, jsonTypeOf } from "../json/value.ts";
import { KEYWORDS } from "../schema/keywords.ts";
import { forEachAlternative } from "../schema/merge/alternatives.ts";
import { itemOf, propertyOf, requiredNames, tupleLength } from "../schema/merge/members.ts";
import { acceptsNothing, type MergedSchema, type Part, type Union } from "../schema/merge/merger.ts";
import { below, type Subschema } from "../schema/normal-form.ts";
import { allowsType, commonTypes, typesOfValues, withoutImplied } from "../schema/types.ts";
import { passesScalarKeywords } from "../schema/validation/validation.ts";
import { validateNode } from "../schema/validator.ts";
import { propertiesOf } from "../schema/walk.ts";

/** Keywords that building a value does not fully honour, so that the value must be validated. */
const NEEDS_CHECK = [
  ...["oneOf", "not", "if", "contains", "propertyNames"],
  ...["dependentRequired", "dependentSchemas", "unevaluatedItems", "unevaluatedProperties"],
];

/** One way to write a value: a branch chosen in every union, and one type. */
export class Variant {
  readonly parts: Part[];
  readonly type: JsonType;
  /** The only values allowed, where `const` or `enum` lists them. */
  readonly choices: Json[] | undefined;
  /** A `$ref` among its parts leads nowhere. */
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

  /** Built in one piece, with no keys or items to fill. */
  get isScalar(): boolean {
    return this.choices !== undefined || (this.type !== "object" && this.type !== "array");
  }

  /** No keyword limits the type, so `type` is only a guess. */
  get isTypeGuessed(): boolean {
    return !this.parts.some(({ schema }) => "type" in schema || "enum" in schema || "const" in schema);
  }

  /** Nothing even hints at a type. */
  get isUntyped(): boolean {
    return this.isTypeGuessed && !this.dangling && !hintedType(this.parts);
  }

  get needsCheck(): boolean {
    this.#needsCheck ??= this.parts.some(({ schema }) => NEEDS_CHECK.some((keyword) => keyword in schema));
    return this.#needsCheck;
  }

  /** The keys that the author declares. A meta-schema's are not the author's. */
  get keys(): string[] {
    this.#keys ??= [
      ...new Set(
        this.parts.flatMap(({ schema, foreign }) => (foreign ? [] : Object.keys(propertiesOf(schema)))),
      ),
    ];
    return this.#keys;
  }

  get required(): string[] {
    this.#required ??= [...requiredNames(this.merged)];
    return this.#required;
  }

  get tupleLength(): number {
    return tupleLength(this.merged);
  }

  /** What each part says for a keyword. */
  all(keyword: string): Json[] {
    const values: Json[] = [];
    for (const { schema } of this.parts) if (schema[keyword] !== undefined) values.push(schema[keyword]);
    return values;
  }

  /** The tightest of the parts' limits; infinite where there is none. */
  limit(keyword: string): number {
    const isLower = keyword.startsWith("min") || keyword === "exclusiveMinimum";
    let tightest = isLower ? -Infinity : Infinity;
    for (const { schema } of this.parts) {
      const limit = schema[keyword];
      if (typeof limit === "number" && limit > tightest === isLower) tightest = limit;
    }
    return tightest;
  }

  hasTypeOf(value: Json): boolean {
    return allowsType([this.type], jsonTypeOf(value));
  }

  /** A quick test of the value itself. It looks neither inside it nor at the keywords that need a check. */
  admits(value: Json): boolean {
    if (!this.hasTypeOf(value)) return false;
    if (this.choices && !includesJson(this.choices, value)) return false;
    return this.parts.every(({ schema }) => passesScalarKeywords(schema, value));
  }

  mayAdmit(value: Json): boolean {
    return this.admits(value) || (this.isTypeGuessed && !this.hasTypeOf(value));
  }

  /** What holds for one key or item. */
  child(key: string | number): MergedSchema {
    this.#children ??= new Map();
    let child = this.#children.get(key);
    if (!child) {
      child = typeof key === "number" ? itemOf(this.merged, key) : propertyOf(this.merged, key);
      this.#children.set(key, child);
    }
    return child;
  }

  /** What to build an item from: the first item also serves `contains`. */
  itemToBuild(index: number): MergedSchema {
    const item = this.child(Math.min(index, this.tupleLength));
    const contained = index === 0 ? this.parts.flatMap((part) => below(part, "contains")) : [];
    return contained.length > 0 ? item.merger.merge([...item.sources, ...contained]) : item;
  }

  /** This variant where an `if` holds, with its `then`, and where it does not, with its `else`. */
  get conditional(): Variant[] {
    const { merger, sources, unions } = this.merged;
    return this.parts
      .filter(({ schema }) => schema.if !== undefined)
      .flatMap((part) => [[...below(part, "if"), ...below(part, "then")], below(part, "else")])
      .filter((asked) => asked.length > 0)
      .flatMap((asked) => listVariants(merger.merge([...sources, ...asked]), unions))
      .filter(({ type }) => type === this.type);
  }

  /** This variant with what `if` and dependent schemas then ask of a value like this one. Empty if they ask nothing new. */
  withConsequences(value: Json): Variant[] {
    const keys = isObject(value) ? Object.keys(value) : [];
    const asked = this.parts.flatMap((part) => [
      ...below(part, "if").flatMap(({ schema }) =>
        below(part, validateNode(schema, value).valid ? "then" : "else"),
      ),
      ...keys.flatMap((key) => below(part, "dependentSchemas", key)),
    ]);
    const fresh = asked.filter(
      ({ schema, pointer }) => isObject(schema) && !this.parts.some((part) => part.pointer === pointer),
    );
    const { merger, sources, unions } = this.merged;
    return fresh.length > 0 ? listVariants(merger.merge([...sources, ...fresh]), unions) : [];
  }
}

/** Unions side by side multiply, so only this many variants are built from branches that other variants have. */
const MAX_REPEATS = 48;
const MAX_STEPS_FOR_ALL = 5000;
const allVariants = new WeakMap<MergedSchema, Variant[]>();
const skippedBranches = new WeakMap<Variant[], Subschema>();
const knownVariants = new WeakMap<MergedSchema, Variant[]>();

export function variantsOf(merged: MergedSchema): Variant[] {
  let variants = knownVariants.get(merged);
  if (!variants) {
    variants = listVariants(merged);
    knownVariants.set(merged, variants);
  }
  return variants;
}

/** For a comparison, which must not pass over a branch. Throws where unions multiply too far. */
export function everyVariantOf(merged: MergedSchema): Variant[] {
  if (merged.unions.length === 0) return variantsOf(merged);
  const known = allVariants.get(merged);
  if (known) return known;
  const all: Variant[] = [];
  const search = { first: "outer", maxSteps: MAX_STEPS_FOR_ALL } as const;
  const isWhole = forEachAlternative(
    merged,
    search,
    (each) => all.push(...variantsOfDecided(each.merged)) >= 0,
  );
  if (!isWhole) throw new Error("Its unions multiply too far to be compared.");
  // Work is remembered by variant, so the usual ones serve where they are all.
  const usual = variantsOf(merged);
  const variants = all.length === usual.length ? usual : nullLast(all);
  allVariants.set(merged, variants);
  return variants;
}

function listVariants(start: MergedSchema, decided: Union[] = []): Variant[] {
  if (start.unions.length === 0) return nullLast(variantsOfDecided(start));
  const variants: Variant[] = [];
  const taken = new Set<Subschema>();
  let repeats = 0;
  const isWhole = forEachAlternative(start, { first: "outer", decided }, ({ merged, choices }) => {
    const before = taken.size;
    for (const { union, index } of choices) taken.add(union.branches[index] as Subschema);
    if (taken.size > before || repeats++ < MAX_REPEATS) variants.push(...variantsOfDecided(merged));
    return true;
  });
  if (!isWhole) {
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

/** Null says the least about a schema. */
function nullLast(variants: Variant[]): Variant[] {
  return variants.sort((a, b) => Number(a.type === "null") - Number(b.type === "null"));
}

/** Those that every part allows, else those that its keywords suggest. */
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
