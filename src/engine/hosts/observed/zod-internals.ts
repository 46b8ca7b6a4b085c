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
  checks?: { _zod?: { def: { check: string; fn?: unknown } } }[];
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

export function shapeOf(object: ZodSchema): Record<string, unknown> {
  const { shape = {} } = definitionOf(object);
  return typeof shape === "function" ? shape() : shape;
}
