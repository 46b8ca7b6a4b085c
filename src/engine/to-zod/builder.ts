import * as z from "zod";
import { getOrCreate } from "../cache/memoize.ts";
import { isObject, type Json, type JsonObject, toJson } from "../json/value.ts";
import { targetOf } from "../schema/normal-form.ts";
import type { Schema } from "../schema/walk.ts";
import { isObjectNode } from "./keywords/object.ts";
import { planValues } from "./keywords/values.ts";
import type { ToZodOptions, TypeHints } from "./options.ts";
import { planNode } from "./plan.ts";
import type { Builder } from "./zod/assertion.ts";
import { finishNode } from "./zod/node.ts";
import { buildObject } from "./zod/object.ts";

const ANYTHING: JsonObject = {};
const NOTHING: JsonObject = { not: {} };

/** The cached builders, one for each combination of options. */
const builders = new Map<string, NodeBuilder>();

export function builderFor(options: ToZodOptions): NodeBuilder {
  const { typeHints = "single", applyDefaults = false, assertFormats = false } = options;
  const key = `${typeHints} ${applyDefaults} ${assertFormats}`;
  return getOrCreate(builders, key, () => new NodeBuilder(typeHints, applyDefaults, assertFormats));
}

/** Turns nodes of the normal form into zod schemas, each node once. */
class NodeBuilder implements Builder {
  readonly typeHints: TypeHints;
  readonly applyDefaults: boolean;
  readonly assertFormats: boolean;
  readonly #built = new WeakMap<JsonObject, z.ZodType>();
  readonly #optional = new WeakMap<z.ZodType, z.ZodType>();
  readonly #tasks: (() => void)[] = [];
  #busy = false;

  constructor(typeHints: TypeHints, applyDefaults: boolean, assertFormats: boolean) {
    this.typeHints = typeHints;
    this.applyDefaults = applyDefaults;
    this.assertFormats = assertFormats;
  }

  build(schema: Schema): z.ZodType {
    const node = isObject(schema) ? schema : schema ? ANYTHING : NOTHING;
    return this.#built.get(node) ?? this.#withTaskQueue(() => this.#create(node));
  }

  buildOptional(schema: Schema): z.ZodType {
    const inner = this.build(schema);
    return getOrCreate(this.#optional, inner, () => {
      const fallback = this.applyDefaults ? this.#validDefault(schema) : undefined;
      return fallback === undefined ? z.optional(inner) : inner.default(() => toJson(fallback));
    });
  }

  later(task: () => void): void {
    this.#withTaskQueue(() => this.#tasks.push(task));
  }

  #create(node: JsonObject): z.ZodType {
    const schema = isObjectNode(node)
      ? buildObject(node, this)
      : finishNode(node === NOTHING ? planValues([]) : planNode(node, this), node, this.typeHints);
    this.#built.set(node, schema);
    return schema;
  }

  /** Only the outermost call runs the queued tasks, so that a long chain of `$ref`s does not overflow the stack. */
  #withTaskQueue<T>(create: () => T): T {
    if (this.#busy) return create();
    this.#busy = true;
    try {
      const result = create();
      for (const task of this.#tasks) task();
      return result;
    } finally {
      this.#busy = false;
      this.#tasks.length = 0;
    }
  }

  /** The schema's `default`, if the schema accepts it. zod does not check defaults, and many real ones are invalid. */
  #validDefault(schema: Schema): Json | undefined {
    const value = defaultOf(schema);
    if (value === undefined) return undefined;
    const checker = builderFor({ assertFormats: this.assertFormats }).build(schema);
    return checker.safeParse(value).success ? value : undefined;
  }
}

function defaultOf(schema: Schema | undefined): Json | undefined {
  if (!isObject(schema)) return undefined;
  return schema.default === undefined ? defaultOf(targetOf(schema)?.schema) : schema.default;
}
