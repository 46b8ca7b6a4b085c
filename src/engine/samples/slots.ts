import { joinPointer } from "../json/pointer.ts";
import { getOwn, isObject, type Json, type JsonObject, type JsonType, jsonTypeOf } from "../json/value.ts";
import { ignoresRefSiblings } from "../schema/dialect.ts";
import { type Located, RefResolver } from "../schema/refs.ts";
import { allowsType, declaredTypes } from "../schema/types.ts";
import { createSubschemaValidator, type Verdict } from "../schema/validator.ts";
import { isBlank, isSchema } from "../schema/walk.ts";
import { hintedType, type Part, Shape } from "./shape.ts";

/** Unions multiply, so only this many of a slot's combinations are followed. */
const MAX_SHAPES = 48;
const MAX_EXPANSIONS = 1000;

/** One schema, read as the places that a value has. Everything in it is worked out on first use. */
export class SchemaMap {
  readonly refs: RefResolver;
  readonly root: Slot;
  readonly #validate: (value: Json, pointer: string) => Verdict;
  readonly #verdicts = new Map<string, Verdict>();
  readonly #slots = new Map<string, Slot>();

  constructor(schema: JsonObject) {
    this.refs = new RefResolver(schema);
    this.#validate = createSubschemaValidator(schema);
    this.root = this.slot([{ schema, pointer: "" }]);
  }

  /** Checks a value against the subschema at a pointer. */
  validateAt(value: Json, pointer: string): Verdict {
    const key = `${JSON.stringify(value)}\n${pointer}`;
    const verdict = this.#verdicts.get(key) ?? this.#validate(value, pointer);
    this.#verdicts.set(key, verdict);
    return verdict;
  }

  slot(sources: Located[]): Slot {
    let key = "";
    for (const { pointer } of sources) key += `\n${pointer}`;
    const slot = this.#slots.get(key) ?? new Slot(this, sources, key);
    this.#slots.set(key, slot);
    return slot;
  }

  /** The ways to satisfy all of `sources`, on top of parts that are settled already. */
  expand(sources: Located[], settled: Part[] = []): Shape[] {
    const shapes: Shape[] = [];
    let expansions = 0;
    const follow = (pending: Located[], parts: Part[], unions: Located[][]): void => {
      for (const { schema, pointer } of pending) {
        if (++expansions > MAX_EXPANSIONS || acceptsNothing(schema)) return;
        if (!isObject(schema) || parts.some((part) => part.pointer === pointer)) continue;
        const target = "$ref" in schema ? this.refs.resolve(schema) : undefined;
        if (target) pending.push(target);
        const isBareRef = "$ref" in schema && ignoresRefSiblings(this.refs.dialect);
        const part = { schema: isBareRef ? {} : schema, pointer, dangling: "$ref" in schema && !target };
        parts.push(part);
        pending.push(...listed(part, "allOf"));
        for (const keyword of ["oneOf", "anyOf"]) {
          if (Array.isArray(part.schema[keyword])) unions.push(listed(part, keyword));
        }
      }
      const [union, ...rest] = unions;
      if (!union) shapes.push(...typesOf(parts).map((type) => new Shape(this, parts, type)));
      for (const branch of union ?? [])
        if (shapes.length < MAX_SHAPES) follow([branch], [...parts], [...rest]);
    };
    follow([...sources], [...settled], []);
    // Null says the least about a schema, so it comes last.
    return shapes.sort((a, b) => Number(a.type === "null") - Number(b.type === "null"));
  }
}

/** The subschemas that all apply to one place in a value. */
export class Slot {
  readonly map: SchemaMap;
  readonly sources: Located[];
  /** Tells this slot from the others of its map. */
  readonly key: string;
  #shapes: Shape[] | undefined;

  constructor(map: SchemaMap, sources: Located[], key: string) {
    this.key = key;
    this.map = map;
    this.sources = sources;
  }

  get shapes(): Shape[] {
    this.#shapes ??= this.map.expand(this.sources);
    return this.#shapes;
  }

  accepts(value: Json): boolean {
    return this.sources.every(({ pointer }) => this.map.validateAt(value, pointer).valid !== false);
  }

  /** False only where the value's type, a required key or a tag surely rules it out. */
  mayAccept(value: Json): boolean {
    const fitsKeys = (shape: Shape, object: JsonObject): boolean =>
      shape.required.every((key) => Object.hasOwn(object, key)) &&
      Object.entries(object).every(([key, member]) =>
        shape.child(key).shapes.some((child) => child.mayAdmit(member)),
      );
    return this.shapes.some((shape) => shape.mayAdmit(value) && (!isObject(value) || fitsKeys(shape, value)));
  }

  /** The shape that a value was most likely written for. It need not be valid. */
  shapeOf(value: Json): Shape | undefined {
    const candidates = this.shapes.filter((shape) => shape.hasTypeOf(value));
    if (candidates.length < 2) return candidates[0];
    const misfits = candidates.map((shape) => countMisfits(shape, value));
    return candidates[misfits.indexOf(Math.min(...misfits))];
  }
}

function countMisfits(shape: Shape, value: Json): number {
  const misfit = (key: string | number, member: Json): boolean =>
    !shape.child(key).shapes.some((child) => child.mayAdmit(member));
  if (Array.isArray(value)) return value.filter((item, index) => misfit(index, item)).length;
  if (!isObject(value)) return Number(!shape.admits(value));
  let count = shape.required.filter((key) => getOwn(value, key) === undefined).length * 2;
  for (const [key, member] of Object.entries(value)) {
    count += misfit(key, member) ? 3 : Number(!shape.keys.includes(key));
  }
  return count;
}

function acceptsNothing(schema: Json): boolean {
  if (!isObject(schema)) return schema === false;
  return isBlank(schema.not);
}

function listed({ schema, pointer }: Part, keyword: string): Located[] {
  const list = schema[keyword];
  if (!Array.isArray(list)) return [];
  return list.flatMap((child, index) =>
    isSchema(child) ? [{ schema: child, pointer: joinPointer(pointer, keyword, index) }] : [],
  );
}

/** The types worth trying: those that every part allows, else those that its keywords suggest. */
function typesOf(parts: Part[]): JsonType[] {
  const limits: JsonType[][] = [];
  for (const { schema } of parts) {
    const declared = declaredTypes(schema);
    if (declared) limits.push(declared);
    if (schema.const !== undefined) limits.push([jsonTypeOf(schema.const)]);
    if (Array.isArray(schema.enum)) limits.push(schema.enum.map(jsonTypeOf));
  }
  const [only] = limits;
  if (only?.length === 1 && limits.length === 1) return only;
  if (only) {
    const types = [...new Set(limits.flat())].filter((type) => limits.every((set) => allowsType(set, type)));
    return types.filter((type) => type !== "integer" || !types.includes("number"));
  }
  const hint = parts.map(({ schema }) => hintedType(schema)).find(Boolean);
  if (hint) return [hint];
  const isObjectLikely = parts.some(({ dangling, pointer }) => dangling || pointer === "");
  return isObjectLikely ? ["object"] : ["string", "number", "object"];
}
