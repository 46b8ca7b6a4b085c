import { definitionOf, isAnyZod, shapeOf, typeOf } from "../../engine/hosts/observed/zod-internals.ts";
import { type Missing, missingIn } from "./stand-in.ts";

/** Members that hold words for people, and decide nothing. In a shape they are the names of parameters. */
const WORDING = new Set(["description", "title", "message", "error", "errorMap"]);

/** A `z.lazy()` may make new schemas without end. */
const MAX_VALUES = 20_000;

/** A stand-in that a zod schema, a raw shape or a JSON Schema is made of. */
export function standInWithin(root: unknown): Missing | "computed" | undefined {
  const seen = new Set<unknown>([root]);
  for (const value of seen) {
    // Arithmetic on a stand-in leaves only this behind.
    if (Number.isNaN(value)) return "computed";
    const missing = missingIn(value);
    if (missing) return missing;
    if (typeof value !== "object" || value === null || seen.size > MAX_VALUES) continue;
    for (const member of membersOf(value, value === root)) seen.add(member);
  }
  return undefined;
}

function membersOf(value: object, isShape: boolean): unknown[] {
  if (value instanceof RegExp) return [value.source.replaceAll("\\/", "/")];
  if (!isAnyZod(value)) {
    const entries = Object.entries(value);
    return entries.flatMap(([key, member]) =>
      !isShape && WORDING.has(key) && typeof member !== "object" ? [] : [key, member],
    );
  }
  const { shape: _shape, getter, ...definition } = definitionOf(value);
  const { defaultValue } = definition as { defaultValue?: unknown };
  return [
    definition,
    getter && readLazily(getter),
    // zod 3 keeps a default behind a function.
    typeof defaultValue === "function" && !missingIn(defaultValue) ? defaultValue() : undefined,
    ...(typeOf(value) === "object" ? Object.entries(shapeOf(value)).flat() : []),
  ];
}

/** It may name a schema that is declared further down. */
function readLazily(getter: () => unknown): unknown {
  try {
    return getter();
  } catch {
    return undefined;
  }
}
