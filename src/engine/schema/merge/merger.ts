import { getOrCreate } from "../../cache/memoize.ts";
import { includesJson, isObject, type Json, type JsonObject, type JsonType } from "../../json/value.ts";
import { follow, listBelow, originOf, type Subschema } from "../normal-form.ts";
import { type Reading, readingOf } from "../reader.ts";
import { commonTypes, declaredTypes } from "../types.ts";
import { isBlank, type Schema } from "../walk.ts";

export interface Union {
  keyword: "oneOf" | "anyOf";
  branches: Subschema[];
}

/** One of the subschemas that apply to a value. */
export interface Part extends Subschema {
  schema: JsonObject;
  /** The subschemas that apply with it: its `$ref`'s target and its `allOf`. */
  included: Subschema[];
  unions: Union[];
}

/** All constraints on one value, with `$ref` and `allOf` flattened. */
export interface MergedSchema {
  /** Unique among those of its merger. */
  id: number;
  merger: Merger;
  /** The first source's pointer, or the parent's if no subschema applies to this value. */
  pointer: string;
  /** The subschemas that were merged. */
  sources: Subschema[];
  /** `sources`, plus every subschema that they include through `$ref` and `allOf`. */
  parts: Part[];
  /** From `type`. Undefined means any; empty means that nothing is accepted. */
  types: JsonType[] | undefined;
  /** From `enum` and `const`. */
  values: Json[] | undefined;
  unions: Union[];
  /** The `$ref`s that lead nowhere. */
  dangling: string[];
}

/** Merges the subschemas of one schema. The same sources give the same object, so recursion ends. */
export class Merger {
  readonly reading: Reading;
  readonly root: MergedSchema;
  readonly #merged = new Map<string, MergedSchema>();
  readonly #parts = new Map<string, Part>();
  readonly #nodeIds = new Map<Schema, number>();

  constructor(source: Schema) {
    this.reading = readingOf(source);
    this.root = this.merge([{ schema: this.reading.root, pointer: "" }]);
  }

  merge(sources: Subschema[], parentPointer = ""): MergedSchema {
    const first = sources[0];
    let key = first ? this.#keyOf(first) : `\n${parentPointer}`;
    for (let i = 1; i < sources.length; i++) key += `\n${this.#keyOf(sources[i] as Subschema)}`;
    return getOrCreate(this.#merged, key, () => this.#create(sources, first?.pointer ?? parentPointer));
  }

  /** A pointer identifies a subschema, except in a meta-schema, or where one is read once for each dynamic scope. */
  #keyOf({ schema, pointer, inMetaSchema }: Subschema): string {
    if (!inMetaSchema && !this.reading.hasDynamicScopes) return pointer;
    return `${getOrCreate(this.#nodeIds, schema, () => this.#nodeIds.size)}${pointer}`;
  }

  #create(sources: Subschema[], pointer: string): MergedSchema {
    const merged: MergedSchema = {
      id: this.#merged.size,
      merger: this,
      pointer,
      sources,
      parts: [],
      types: undefined,
      values: undefined,
      unions: [],
      dangling: [],
    };
    const seen = new Set<Part>();
    const waiting = sources.toReversed();
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { schema } = next;
      if (schema === false) merged.types = [];
      if (!isObject(schema)) continue;
      const part = getOrCreate(this.#parts, this.#keyOf(next), () => partOf(next, schema));
      if (seen.has(part)) continue;
      seen.add(part);
      add(merged, part);
      for (let i = part.included.length - 1; i >= 0; i--) waiting.push(part.included[i] as Subschema);
    }
    return merged;
  }
}

function partOf(source: Subschema, schema: JsonObject): Part {
  const { pointer, inMetaSchema } = source;
  const target = follow(source);
  const part: Part = { schema, pointer, inMetaSchema, included: target ? [target] : [], unions: [] };
  if (schema.allOf) part.included = part.included.concat(listBelow(source, "allOf"));
  for (const keyword of ["oneOf", "anyOf"] as const) {
    if (!Array.isArray(schema[keyword])) continue;
    const branches = listBelow(part, keyword);
    if (branches.length === 1) part.included.push(...branches);
    else part.unions.push({ keyword, branches });
  }
  return part;
}

function add(merged: MergedSchema, part: Part): void {
  const { schema } = part;
  merged.parts.push(part);
  merged.unions.push(...part.unions);
  merged.types = commonTypes(merged.types, declaredTypes(schema));
  if (schema.const !== undefined) limitValues(merged, [schema.const]);
  if (Array.isArray(schema.enum)) limitValues(merged, schema.enum);
  const { dangling } = originOf(schema);
  if (dangling !== undefined) merged.dangling.push(dangling);
}

function limitValues(merged: MergedSchema, values: Json[]): void {
  merged.values = merged.values?.filter((known) => includesJson(values, known)) ?? values;
}

/** The merged schema of a child value, such as a property. `pick` finds its subschemas in each of `merged.parts`. */
export function mergeBelow(merged: MergedSchema, pick: (part: Part) => Subschema[]): MergedSchema {
  return merged.merger.merge(merged.parts.flatMap(pick), merged.pointer);
}

export function acceptsNothing({ types, parts }: MergedSchema): boolean {
  return types?.length === 0 || parts.some(({ schema }) => schema.not !== undefined && isBlank(schema.not));
}
