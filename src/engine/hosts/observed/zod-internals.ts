import type { ZodPart, ZodVersion } from "./types.ts";

/** The preload stores each new schema under this key of its definition. zod copies the key into derived schemas. */
export const ORIGINAL = Symbol("original");

/** The members of a zod 3 or zod 4 definition that are read here. The schemas come from any copy of zod. */
export interface Definition {
  [ORIGINAL]?: object;
  type?: unknown;
  typeName?: string;
  coerce?: boolean;
  innerType?: unknown;
  schema?: unknown;
  getter?: () => unknown;
  in?: unknown;
  out?: unknown;
  effect?: { type: string };
  checks?: { _zod?: { def: { check: string } } }[];
  shape?: Record<string, unknown> | (() => Record<string, unknown>);
  catchall?: unknown;
  unknownKeys?: string;
  element?: unknown;
  items?: unknown[];
  rest?: unknown;
  valueType?: unknown;
  options?: unknown[];
  left?: unknown;
  right?: unknown;
}

export interface ZodSchema {
  _zod?: { def: Definition };
  _def?: Definition;
  description?: string;
}

const RENAMED_IN_4: Record<string, string> = {
  discriminatedunion: "union",
  nativeenum: "enum",
  pipeline: "pipe",
};

export function isAnyZod(value: unknown): value is ZodSchema {
  const schema = value as ZodSchema | null | undefined;
  return schema?._zod?.def !== undefined || schema?._def?.typeName !== undefined;
}

export function versionOf(schema: ZodSchema): ZodVersion {
  return schema._zod ? 4 : 3;
}

export function definitionOf(schema: ZodSchema): Definition {
  return schema._zod?.def ?? schema._def ?? {};
}

/** zod 4's name for a schema's kind. */
export function typeOf(schema: ZodSchema): string {
  const { type, typeName = "" } = definitionOf(schema);
  if (schema._zod) return String(type);
  const name = typeName.replace(/^Zod/, "").toLowerCase();
  return RENAMED_IN_4[name] ?? name;
}

const isTransform = (value: unknown): boolean => isAnyZod(value) && typeOf(value) === "transform";

/** The schema inside a wrapper such as `.optional()` or `.pipe()`, on the side that is published. */
function wrappedBy(schema: ZodSchema, side: "input" | "output"): unknown {
  const definition = definitionOf(schema);
  switch (typeOf(schema)) {
    case "pipe":
      return side === "output" || isTransform(definition.in) ? definition.out : definition.in;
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

/** True for a `.pipe()` between two schemas. zod 4 makes pipes of `.transform()` and `z.preprocess()` too. */
export function pipes(layer: ZodSchema): boolean {
  return typeOf(layer) === "pipe" && !transforms(layer);
}

export function refines(layer: ZodSchema): boolean {
  const definition = definitionOf(layer);
  return (
    definition.effect?.type === "refinement" ||
    (definition.checks ?? []).some((check) => check._zod?.def.check === "custom")
  );
}

export function transforms(layer: ZodSchema): boolean {
  const definition = definitionOf(layer);
  if (definition.effect) return definition.effect.type !== "refinement";
  return isTransform(definition.in) || isTransform(definition.out);
}

export function shapeOf(object: ZodSchema): Record<string, unknown> {
  const { shape = {} } = definitionOf(object);
  return typeof shape === "function" ? shape() : shape;
}

export function stripsKeys(object: ZodSchema): boolean {
  const { catchall, unknownKeys } = definitionOf(object);
  if (object._zod) return catchall === undefined;
  return unknownKeys === "strip" && isAnyZod(catchall) && typeOf(catchall) === "never";
}

export function invalidShapeOf(object: ZodSchema): ZodPart["invalidShape"] {
  if (versionOf(object) === 4) return undefined;
  const shape = shapeOf(object);
  if (typeof shape.safeParse === "function") return "whole-schema";
  return Object.values(shape).some((member) => isAnyZod(member) && versionOf(member) === 4)
    ? "zod-4"
    : undefined;
}
