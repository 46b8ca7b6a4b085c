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
  /** The others that it brings along: its `$ref`'s target and its `allOf`. */
  included: Subschema[];
  unions: Union[];
}

/** All that must hold of one value, with `$ref` and `allOf` laid flat. */
export interface MergedSchema {
  /** Unique among those of its merger. */
  id: number;
  merger: Merger;
  /** That of the first source or, where the schema says nothing of this value, of its parent. */
  pointer: string;
  /** The subschemas that were merged. */
  sources: Subschema[];
  /** Those, and all that they include. */
  parts: Part[];
  /** From `type`. Undefined means any; empty means that nothing is accepted. */
  types: JsonType[] | undefined;
  /** From `enum` and `const`. */
  values: Json[] | undefined;
  unions: Union[];
  /** The `$ref`s that lead nowhere. */
  dangling: string[];
}

/** Merges the subschemas of one schema. The same sources give the same object, which is what ends cycles. */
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
    const [first] = sources;
    let key = first ? this.#keyOf(first) : `\n${parentPointer}`;
    for (let i = 1; i < sources.length; i++) key += `\n${this.#keyOf(sources[i] as Subschema)}`;
    let merged = this.#merged.get(key);
    if (!merged) {
      merged = this.#create(sources, first?.pointer ?? parentPointer);
      this.#merged.set(key, merged);
    }
    return merged;
  }

  /** A pointer tells subschemas apart, except in a meta-schema, or where one is read once for each dynamic scope. */
  #keyOf({ schema, pointer, foreign }: Subschema): string {
    if (!foreign && !this.reading.hasDynamicScopes) return pointer;
    if (!this.#nodeIds.has(schema)) this.#nodeIds.set(schema, this.#nodeIds.size);
    return `${this.#nodeIds.get(schema)}${pointer}`;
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
      if (next.schema === false) merged.types = [];
      const part = this.#partOf(next);
      if (!part || seen.has(part)) continue;
      seen.add(part);
      add(merged, part);
      for (const included of part.included.toReversed()) waiting.push(included);
    }
    return merged;
  }

  #partOf(source: Subschema): Part | undefined {
    const { schema, pointer, foreign } = source;
    if (!isObject(schema)) return undefined;
    const key = this.#keyOf(source);
    const known = this.#parts.get(key);
    if (known) return known;
    const target = follow(source);
    const part: Part = { schema, pointer, foreign, included: target ? [target] : [], unions: [] };
    if (schema.allOf) part.included = part.included.concat(listBelow(source, "allOf"));
    for (const keyword of ["oneOf", "anyOf"] as const) {
      if (!Array.isArray(schema[keyword])) continue;
      const branches = listBelow(source, keyword);
      if (branches.length === 1) part.included.push(...branches);
      else part.unions.push({ keyword, branches });
    }
    this.#parts.set(key, part);
    return part;
  }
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

/** Merges what each part says of some other value, such as a property's. */
export function mergeBelow(merged: MergedSchema, pick: (part: Part) => Subschema[]): MergedSchema {
  return merged.merger.merge(merged.parts.flatMap(pick), merged.pointer);
}

export function acceptsNothing({ types, parts }: MergedSchema): boolean {
  return types?.length === 0 || parts.some(({ schema }) => schema.not !== undefined && isBlank(schema.not));
}
