import { joinPointer, type Path, valueAt } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import type { CallSitesOf, ZodPart } from "./types.ts";
import { definitionOf, isAnyZod, ORIGINAL, shapeOf, typeOf, type ZodSchema } from "./zod-internals.ts";

/** A `z.lazy()` may create new schemas forever. */
const MAX_PARTS = 20_000;

interface Child {
  zod: unknown;
  /** The path from its parent's published schema to its own. */
  keywords: Path;
  /** The key or index from its parent's value to its own. A branch of a union has none. */
  step?: string | number;
  key?: string;
}

type Pending = Pick<ZodPart, "pointer" | "path" | "parent" | "key"> & { zod: unknown };

/** Adds a `ZodPart` to `parts` for `root` and each schema nested in it, with its pointer into `published`. */
export function addParts(
  parts: ZodPart[],
  root: unknown,
  schema: ZodPart["schema"],
  published: Json,
  sitesOf: CallSitesOf,
): void {
  const queue: Pending[] = [{ zod: root, pointer: "", path: [] }];
  // Visit a published schema once per location. An unpublished one has no `$ref`s, so visit it only once.
  const visited = new Set<string | ZodSchema>();
  for (const { zod, ...location } of queue) {
    if (!isAnyZod(zod) || parts.length >= MAX_PARTS) continue;
    const layers = layersOf(zod, schema);
    const core = layers.at(-1) as ZodSchema;
    const traits = traitsOf(layers);
    const bodyPointer = bodyOf(published, location.pointer, traits.isNullable);
    const originals = layers.flatMap((layer) => definitionOf(layer)[ORIGINAL] ?? []);
    const sites = [...new Set([...layers, ...originals])].flatMap((layer) => sitesOf(layer).slice(0, 1));
    const parent = parts.push({ schema, ...location, bodyPointer, ...traits, sites }) - 1;

    const body = valueAt(published, bodyPointer);
    const identity =
      body === undefined ? (layers.find((layer) => typeOf(layer) === "lazy") ?? core) : bodyPointer;
    if (visited.has(identity)) continue;
    visited.add(identity);
    for (const { keywords, step, ...child } of childrenOf(core, isObject(body) ? body : {})) {
      const path = step === undefined ? location.path : [...location.path, step];
      queue.push({ ...child, pointer: joinPointer(bodyPointer, ...keywords), path, parent });
    }
  }
}

const isOfType = (value: unknown, type: string): boolean => isAnyZod(value) && typeOf(value) === type;

/** The schema inside a wrapper such as `.optional()` or `.pipe()`, on the side that is published. */
function wrappedBy(schema: ZodSchema, side: "input" | "output"): unknown {
  const definition = definitionOf(schema);
  switch (typeOf(schema)) {
    case "pipe":
      return side === "output" || isOfType(definition.in, "transform") ? definition.out : definition.in;
    case "lazy":
      return definition.getter?.();
    case "effects":
      return definition.schema;
    case "branded":
      return definition.type;
    default:
      return definition.innerType;
  }
}

/** A schema and all that it wraps, outermost first. */
export function layersOf(schema: ZodSchema, side: "input" | "output"): ZodSchema[] {
  const layers = new Set<ZodSchema>();
  for (let layer: unknown = schema; isAnyZod(layer) && !layers.has(layer); layer = wrappedBy(layer, side))
    layers.add(layer);
  return [...layers];
}

type Traits = Omit<ZodPart, "pointer" | "path" | "schema" | "bodyPointer" | "sites">;

/** What a schema and its wrappers do. `layers` is from `layersOf`. */
function traitsOf(layers: ZodSchema[]): Traits {
  const core = layers.at(-1) as ZodSchema;
  const { checks, coerce, catchall, unknownKeys } = definitionOf(core);
  const [type, types] = [typeOf(core), layers.map(typeOf)];
  const zod = core._zod ? 4 : 3;
  const defaultAt = types.findIndex((each) => each === "default" || each === "prefault");
  const isIgnored = zod === 3 && types.slice(0, defaultAt).includes("optional");
  const strips = zod === 4 ? catchall === undefined : unknownKeys === "strip" && isOfType(catchall, "never");
  const refinements = layers.flatMap(refinementsOf);
  return {
    type,
    zod,
    description: layers.find((layer) => layer.description)?.description,
    isOptional: types.includes("optional"),
    isNullable: types.includes("nullable"),
    ...(defaultAt >= 0 && { default: isIgnored ? "ignored" : "filled" }),
    stripsKeys: type === "object" && strips,
    invalidShape: zod === 3 ? invalidShapeOf(shapeOf(core)) : undefined,
    hasChecks: Boolean(checks?.length),
    isRefined: refinements.length > 0,
    choosesIssues: refinements.some(({ fn }) => !fn),
    // zod 4 makes pipes of `.transform()` and `z.preprocess()` too.
    isPiped: layers.some((layer) => typeOf(layer) === "pipe" && !transforms(layer)),
    isTransformed: layers.some(transforms),
    coerces: coerce === true,
  };
}

function refinementsOf(layer: ZodSchema): { fn?: unknown }[] {
  const { effect, checks = [] } = definitionOf(layer);
  if (effect?.type === "refinement") return [{}];
  return checks.flatMap(({ _zod }) => (_zod?.def.check === "custom" ? _zod.def : []));
}

function transforms(layer: ZodSchema): boolean {
  const definition = definitionOf(layer);
  if (definition.effect) return definition.effect.type !== "refinement";
  return isOfType(definition.in, "transform") || isOfType(definition.out, "transform");
}

function invalidShapeOf(shape: Record<string, unknown>): ZodPart["invalidShape"] {
  if (typeof shape.safeParse === "function") return "whole-schema";
  return Object.values(shape).some((member) => isAnyZod(member) && member._zod) ? "zod-4" : undefined;
}

/** Skips the wrappers that zod publishes around a schema: a `$ref`, and the unions for null and for undefined. */
function bodyOf(published: Json, start: string, isNullable: boolean): string {
  const visited = new Set<string>();
  let pointer = start;
  while (!visited.has(pointer)) {
    visited.add(pointer);
    const node = valueAt(published, pointer);
    if (!isObject(node)) break;
    const { $ref, allOf, anyOf } = node;
    const [first, second] = Array.isArray(anyOf) && anyOf.length === 2 ? anyOf : [];
    if (typeof $ref === "string" && $ref.startsWith("#")) pointer = $ref.slice(1);
    else if (Array.isArray(allOf) && allOf.length === 1) pointer += "/allOf/0";
    else if (isObject(first) && "not" in first) pointer += "/anyOf/1";
    else if (isNullable && isObject(second) && second.type === "null") pointer += "/anyOf/0";
  }
  return pointer;
}

function childrenOf(core: ZodSchema, body: JsonObject): Child[] {
  const definition = definitionOf(core);
  const anyKey = (zod: unknown): Child => ({ zod, keywords: ["additionalProperties"], step: "*" });
  const branches = (keyword: string, options: unknown[] = []): Child[] =>
    options.map((zod, index) => ({ zod, keywords: [keyword, index] }));
  switch (typeOf(core)) {
    case "object": {
      const { catchall } = definition;
      return [
        ...Object.entries(shapeOf(core)).map(([key, zod]) => ({
          zod,
          keywords: ["properties", key],
          step: key,
          key,
        })),
        ...(isOfType(catchall, "never") ? [] : [anyKey(catchall)]),
      ];
    }
    case "record":
      return [anyKey(definition.valueType)];
    case "array":
      return [{ zod: definition.element ?? definition.type, keywords: ["items"], step: 0 }];
    case "tuple": {
      const { items = [], rest } = definition;
      const [fixed, others] = Array.isArray(body.items)
        ? ["items", "additionalItems"]
        : ["prefixItems", "items"];
      return [
        ...items.map((zod, step) => ({ zod, keywords: [fixed, step], step })),
        { zod: rest, keywords: [others], step: items.length },
      ];
    }
    case "union":
      return branches("oneOf" in body ? "oneOf" : "anyOf", definition.options);
    case "intersection":
      return branches("allOf", [definition.left, definition.right]);
    default:
      return [];
  }
}
