import * as z from "zod";
import { getOrCreate, memoize } from "../cache/memoize.ts";
import { isObject, type Json, type JsonObject, toJson } from "../json/value.ts";
import { targetOf } from "../schema/normal-form.ts";
import type { Schema } from "../schema/walk.ts";
import { isObjectNode } from "./keywords/object.ts";
import type { ToZodOptions } from "./options.ts";
import { planNode } from "./plan.ts";
import type { Builder } from "./zod/assertion.ts";
import { finishNode } from "./zod/node.ts";
import { buildObject } from "./zod/object.ts";

const ANYTHING: JsonObject = {};
const NOTHING: JsonObject = { not: {} };

/** The cached builders, one for each combination of options. */
const builders = new Map<string, Builder>();

export function builderFor(options: ToZodOptions): Builder {
  const { typeHints = "single", applyDefaults = false, assertFormats = false } = options;
  const key = `${typeHints} ${applyDefaults} ${assertFormats}`;
  return getOrCreate(builders, key, () => createBuilder({ typeHints, applyDefaults, assertFormats }));
}

/** A builder turns nodes of the normal form into zod schemas, each node once. */
function createBuilder(options: Pick<Builder, "typeHints" | "applyDefaults" | "assertFormats">): Builder {
  let tasks: (() => void)[] | undefined;
  // Only the outermost call runs the queued tasks, so that a long chain of `$ref`s does not overflow the stack.
  const withTaskQueue = <T>(create: () => T): T => {
    if (tasks) return create();
    tasks = [];
    try {
      const result = create();
      for (const task of tasks) task();
      return result;
    } finally {
      tasks = undefined;
    }
  };
  const byNode = (create: (node: JsonObject, builder: Builder) => z.ZodType): Builder["build"] => {
    const cached = memoize((node: JsonObject) => create(node, builder));
    return (schema) => withTaskQueue(() => cached(isObject(schema) ? schema : schema ? ANYTHING : NOTHING));
  };
  const builder: Builder = {
    ...options,
    build: byNode(createRequired),
    buildOptional: byNode(createOptional),
    later: (task) => withTaskQueue(() => tasks?.push(task)),
  };
  return builder;
}

function createRequired(node: JsonObject, builder: Builder): z.ZodType {
  if (isObjectNode(node)) return buildObject(node, builder);
  return finishNode(
    node === NOTHING ? { base: z.never() } : planNode(node, builder),
    node,
    builder.typeHints,
  );
}

function createOptional(node: JsonObject, { build, applyDefaults, assertFormats }: Builder): z.ZodType {
  const value = applyDefaults ? defaultOf(node) : undefined;
  // zod does not check defaults, and many real ones are invalid.
  const isValid = value !== undefined && builderFor({ assertFormats }).build(node).safeParse(value).success;
  return isValid ? build(node).default(() => toJson(value)) : z.optional(build(node));
}

function defaultOf(schema: Schema | undefined): Json | undefined {
  if (!isObject(schema)) return undefined;
  return schema.default === undefined ? defaultOf(targetOf(schema)?.schema) : schema.default;
}
