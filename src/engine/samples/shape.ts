import { joinPointer, type Path } from "../json/pointer.ts";
import {
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  type JsonType,
  jsonEqual,
  jsonTypeOf,
} from "../json/value.ts";
import { compilePattern } from "../schema/pattern.ts";
import type { Located } from "../schema/refs.ts";
import { allowsType } from "../schema/types.ts";
import { isSchema, propertiesOf, requiredOf } from "../schema/walk.ts";
import type { SchemaMap, Slot } from "./slots.ts";

export interface Part {
  schema: JsonObject;
  pointer: string;
  /** Holds a `$ref` that leads nowhere. */
  dangling: boolean;
}

/** Keywords that building a value does not fully honour, so that the value must be validated. */
const NEEDS_CHECK: ReadonlySet<string> = new Set([
  "oneOf",
  "not",
  "if",
  "contains",
  "propertyNames",
  "dependencies",
  "dependentRequired",
  "dependentSchemas",
  "unevaluatedItems",
  "unevaluatedProperties",
]);

const TYPE_HINTS: [JsonType, string[]][] = [
  ["object", ["properties", "required", "additionalProperties", "patternProperties"]],
  ["array", ["items", "prefixItems", "minItems"]],
  ["string", ["pattern", "format", "minLength", "maxLength"]],
  ["number", ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]],
];

/** The type that a schema's keywords are about. */
export function hintedType(schema: JsonObject): JsonType | undefined {
  return TYPE_HINTS.find(([, keywords]) => keywords.some((keyword) => keyword in schema))?.[0];
}

/** One way to fill a slot: `$ref`s followed, a branch chosen in every union, and one type. */
export class Shape {
  readonly parts: Part[];
  readonly type: JsonType;
  /** The only values allowed, where `const` or `enum` lists them. */
  readonly choices: Json[] | undefined;
  readonly #map: SchemaMap;
  #needsCheck: boolean | undefined;
  #keys: string[] | undefined;
  #children: Map<string | number, Slot> | undefined;

  constructor(map: SchemaMap, parts: Part[], type: JsonType) {
    this.#map = map;
    this.parts = parts;
    this.type = type;
    this.choices = choicesOf(parts);
  }

  /** Built in one piece, with no keys or items to fill. */
  get isScalar(): boolean {
    return this.choices !== undefined || (this.type !== "object" && this.type !== "array");
  }

  get dangling(): boolean {
    return this.parts.some((part) => part.dangling);
  }

  /** No keyword limits the type, so `type` is only a guess. */
  get isTypeGuessed(): boolean {
    return !this.parts.some(({ schema }) => "type" in schema || "enum" in schema || "const" in schema);
  }

  /** Nothing even hints at a type. */
  get isUntyped(): boolean {
    return this.isTypeGuessed && !this.dangling && !this.parts.some(({ schema }) => hintedType(schema));
  }

  get needsCheck(): boolean {
    this.#needsCheck ??= this.parts.some(({ schema }) =>
      Object.keys(schema).some((key) => NEEDS_CHECK.has(key)),
    );
    return this.#needsCheck;
  }

  get keys(): string[] {
    this.#keys ??= [...new Set(this.parts.flatMap(({ schema }) => Object.keys(propertiesOf(schema))))];
    return this.#keys;
  }

  get required(): string[] {
    return this.parts.flatMap(({ schema }) => requiredOf(schema));
  }

  /** How many leading items have a schema of their own. */
  get tupleLength(): number {
    const lists = [...this.all("prefixItems"), ...this.all("items")].filter(Array.isArray);
    return Math.max(0, ...lists.map((list) => list.length));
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
    if (this.choices?.some((choice) => jsonEqual(choice, value)) === false) return false;
    if (typeof value === "number") return this.#admitsNumber(value);
    if (typeof value !== "string") return true;
    const [shortest, longest] = [this.limit("minLength"), this.limit("maxLength")];
    if (shortest > 0 || longest < Infinity) {
      const { length } = [...value];
      if (length < shortest || length > longest) return false;
    }
    return this.all("pattern").every((pattern) => compilePattern(String(pattern))?.test(value) ?? true);
  }

  mayAdmit(value: Json): boolean {
    return this.admits(value) || (this.isTypeGuessed && !this.hasTypeOf(value));
  }

  #admitsNumber(value: number): boolean {
    const isExclusive = (keyword: string): boolean => this.all(keyword).includes(true);
    const [minimum, maximum] = [this.limit("minimum"), this.limit("maximum")];
    return (
      (isExclusive("exclusiveMinimum") ? value > minimum : value >= minimum) &&
      (isExclusive("exclusiveMaximum") ? value < maximum : value <= maximum) &&
      value > this.limit("exclusiveMinimum") &&
      value < this.limit("exclusiveMaximum") &&
      this.all("multipleOf").every((step) => Number.isInteger(Number((value / Number(step)).toPrecision(15))))
    );
  }

  child(key: string | number): Slot {
    this.#children ??= new Map();
    let slot = this.#children.get(key);
    if (!slot) {
      const sources: Located[] = [];
      for (const part of this.parts) {
        const steps = typeof key === "number" ? itemSteps(part.schema, key) : propertySteps(part.schema, key);
        for (const step of steps) sources.push(...below(part, step));
      }
      slot = this.#map.slot(sources);
      this.#children.set(key, slot);
    }
    return slot;
  }

  /** The slot to build an item from: the first item also serves `contains`. */
  itemSlot(index: number): Slot {
    const slot = this.child(Math.min(index, this.tupleLength));
    const contained = index === 0 ? this.parts.flatMap((part) => below(part, ["contains"])) : [];
    return contained.length > 0 ? this.#map.slot([...slot.sources, ...contained]) : slot;
  }

  /** This shape with what `if` and dependent schemas then ask of a value like this one. Empty if they ask nothing new. */
  withConsequences(value: Json): Shape[] {
    const asked = this.parts.flatMap((part) => {
      const steps: Path[] = [];
      if ("if" in part.schema) {
        steps.push([this.#map.validateAt(value, joinPointer(part.pointer, "if")).valid ? "then" : "else"]);
      }
      for (const key of isObject(value) ? Object.keys(value) : []) {
        steps.push(["dependentSchemas", key], ["dependencies", key]);
      }
      return steps.flatMap((step) => below(part, step));
    });
    const fresh = asked.filter(
      ({ schema, pointer }) => isObject(schema) && !this.parts.some((part) => part.pointer === pointer),
    );
    return fresh.length > 0 ? this.#map.expand(fresh, this.parts) : [];
  }
}

function choicesOf(parts: Part[]): Json[] | undefined {
  let choices: Json[] | undefined;
  const keep = (list: Json[]): void => {
    choices = choices?.filter((choice) => list.some((other) => jsonEqual(choice, other))) ?? list;
  };
  for (const { schema } of parts) {
    if (schema.const !== undefined) keep([schema.const]);
    if (Array.isArray(schema.enum)) keep(schema.enum);
  }
  return choices;
}

function below({ schema, pointer }: Part, [keyword, key]: Path): Located[] {
  let child = schema[keyword as string];
  if (key !== undefined) {
    child =
      typeof child === "object" && child !== null ? getOwn(child as JsonObject, String(key)) : undefined;
  }
  const path = (key === undefined ? [keyword] : [keyword, key]) as Path;
  return isSchema(child) ? [{ schema: child, pointer: joinPointer(pointer, ...path) }] : [];
}

function propertySteps(schema: JsonObject, key: string): Path[] {
  const steps: Path[] = Object.hasOwn(propertiesOf(schema), key) ? [["properties", key]] : [];
  for (const pattern of isObject(schema.patternProperties) ? Object.keys(schema.patternProperties) : []) {
    if (compilePattern(pattern)?.test(key)) steps.push(["patternProperties", pattern]);
  }
  return steps.length > 0 ? steps : [["additionalProperties"]];
}

function itemSteps({ prefixItems, items }: JsonObject, index: number): Path[] {
  if (Array.isArray(prefixItems) && index < prefixItems.length) return [["prefixItems", index]];
  if (Array.isArray(items)) return [index < items.length ? ["items", index] : ["additionalItems"]];
  return [["items"]];
}
