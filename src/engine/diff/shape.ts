import { joinPointer, type Path } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject, type JsonType, jsonEqual } from "../json/value.ts";
import { ignoresRefSiblings } from "../schema/dialect.ts";
import { type Located, RefResolver } from "../schema/refs.ts";
import { allowsType, declaredTypes } from "../schema/types.ts";
import { isBlank, isSchema, type Schema } from "../schema/walk.ts";

export interface Part {
  node: JsonObject;
  pointer: string;
}

export interface Union {
  keyword: "oneOf" | "anyOf";
  pointer: string;
  branches: Located[];
}

/** All that must hold at one place in a call, with `$ref` and `allOf` laid flat. */
export interface Shape {
  id: number;
  reader: ShapeReader;
  /** The first source or, where the schema says nothing of this place, its parent. */
  pointer: string;
  sources: Located[];
  /** The subschemas that constrain the value. */
  parts: Part[];
  /** `parts`, and those beside a `$ref` that an old dialect ignores but a client still reads. */
  written: Part[];
  /** Undefined means any; empty means that nothing is accepted. */
  types: JsonType[] | undefined;
  /** From `enum` and `const`. */
  values: Json[] | undefined;
  unions: Union[];
  /** The `$ref`s that cannot be followed. */
  dangling: string[];
}

const SINCE_2019: ReadonlySet<string> = new Set([
  "dependentRequired",
  "dependentSchemas",
  "unevaluatedProperties",
  "unevaluatedItems",
  "minContains",
  "maxContains",
]);

/** Keywords that some dialects ignore. */
export function dependsOnDialect(keyword: string): boolean {
  return keyword === "prefixItems" || SINCE_2019.has(keyword);
}

/** Reads the shapes of one root schema. The same sources give the same object, which is what ends cycles. */
export class ShapeReader {
  readonly refs: RefResolver;
  readonly #shapes = new Map<string, Shape>();

  constructor(root: Schema) {
    this.refs = new RefResolver(root);
  }

  root(): Shape {
    return this.shape([{ schema: this.refs.root, pointer: "" }]);
  }

  shape(sources: Located[], parentPointer = ""): Shape {
    const pointers = sources.map(({ pointer }) => pointer);
    const key = pointers.length === 1 ? (pointers[0] as string) : JSON.stringify([parentPointer, pointers]);
    let shape = this.#shapes.get(key);
    if (!shape) {
      shape = this.#read(sources, pointers[0] ?? parentPointer);
      this.#shapes.set(key, shape);
    }
    return shape;
  }

  /** A keyword's value, unless the dialect does not have that keyword. */
  keyword({ node }: Part, keyword: string): Json | undefined {
    const value = node[keyword];
    if (value === undefined || !dependsOnDialect(keyword)) return value;
    const { dialect } = this.refs;
    const known = keyword === "prefixItems" ? dialect === "2020-12" : !dialect.startsWith("draft-");
    return known ? value : undefined;
  }

  #read(sources: Located[], pointer: string): Shape {
    const shape: Shape = {
      id: this.#shapes.size,
      reader: this,
      pointer,
      sources,
      parts: [],
      written: [],
      types: undefined,
      values: undefined,
      unions: [],
      dangling: [],
    };
    const seen = new Set<string>();
    const waiting = sources.toReversed();
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      if (next.schema === false) shape.types = [];
      if (!isObject(next.schema) || seen.has(next.pointer)) continue;
      seen.add(next.pointer);
      for (const more of this.#add(shape, { node: next.schema, pointer: next.pointer }).reverse()) {
        waiting.push(more);
      }
    }
    return shape;
  }

  /** Adds one subschema, and gives the others that apply to the same value. */
  #add(shape: Shape, part: Part): Located[] {
    const { node } = part;
    shape.written.push(part);
    let more: Located[] = [];
    if (typeof node.$ref === "string") {
      const target = this.refs.resolve(node);
      if (target) more.push(target);
      else shape.dangling.push(node.$ref);
      if (ignoresRefSiblings(this.refs.dialect)) return more;
    }
    shape.parts.push(part);
    const types = declaredTypes(node);
    if (types) shape.types = commonTypes(shape.types ?? types, types);
    if (node.const !== undefined) limitValues(shape, [node.const]);
    if (Array.isArray(node.enum)) limitValues(shape, node.enum);
    if (node.allOf !== undefined) more = more.concat(listed(part, "allOf"));
    for (const keyword of ["oneOf", "anyOf"] as const) {
      if (!Array.isArray(node[keyword])) continue;
      const branches = listed(part, keyword);
      if (branches.length === 1) more = more.concat(branches);
      else shape.unions.push({ keyword, pointer: joinPointer(part.pointer, keyword), branches });
    }
    return more;
  }
}

function commonTypes(a: JsonType[], b: JsonType[]): JsonType[] {
  if (a === b) return a;
  return [...new Set([...a, ...b])].filter((type) => allowsType(a, type) && allowsType(b, type));
}

function limitValues(shape: Shape, values: Json[]): void {
  shape.values = shape.values?.filter((known) => values.some((value) => jsonEqual(known, value))) ?? values;
}

/** `value` as a source, if it is a schema. */
export function sourceAt(part: Part, value: Json | undefined, ...path: Path): Located[] {
  return isSchema(value) ? [{ schema: value, pointer: joinPointer(part.pointer, ...path) }] : [];
}

function listed(part: Part, keyword: string): Located[] {
  const list = part.node[keyword];
  return Array.isArray(list) ? list.flatMap((item, i) => sourceAt(part, item, keyword, i)) : [];
}

/** What holds below `shape`, gathered from each of its parts. */
export function shapeBelow(shape: Shape, pick: (part: Part) => Located[]): Shape {
  return shape.reader.shape(shape.parts.flatMap(pick), shape.pointer);
}

export function acceptsNothing(shape: Shape): boolean {
  return (
    shape.types?.length === 0 || shape.parts.some(({ node }) => node.not !== undefined && isBlank(node.not))
  );
}
