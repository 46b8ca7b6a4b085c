import { joinPointer, type Path, valueAt } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import type { CallSitesOf, ZodPart } from "./types.ts";
import {
  definitionOf,
  invalidShapeOf,
  isAnyZod,
  layersOf,
  ORIGINAL,
  pipes,
  refines,
  shapeOf,
  stripsKeys,
  transforms,
  typeOf,
  versionOf,
  type ZodSchema,
} from "./zod-internals.ts";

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

type Traits = Omit<ZodPart, "pointer" | "path" | "schema" | "bodyPointer" | "sites">;

function traitsOf(layers: ZodSchema[]): Traits {
  const core = layers.at(-1) as ZodSchema;
  const types = layers.map(typeOf);
  const zod = versionOf(core);
  const defaultAt = types.findIndex((type) => type === "default" || type === "prefault");
  const isIgnored = zod === 3 && types.slice(0, defaultAt).includes("optional");
  return {
    type: typeOf(core),
    zod,
    description: layers.find((layer) => layer.description)?.description,
    isOptional: types.includes("optional"),
    isNullable: types.includes("nullable"),
    ...(defaultAt >= 0 && { default: isIgnored ? "ignored" : "filled" }),
    stripsKeys: typeOf(core) === "object" && stripsKeys(core),
    invalidShape: invalidShapeOf(core),
    hasChecks: Boolean(definitionOf(core).checks?.length),
    isRefined: layers.some(refines),
    isPiped: layers.some(pipes),
    isTransformed: layers.some(transforms),
    coerces: definitionOf(core).coerce === true,
  };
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
        ...(isAnyZod(catchall) && typeOf(catchall) !== "never" ? [anyKey(catchall)] : []),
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
