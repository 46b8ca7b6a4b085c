import { attempt } from "../../engine/errors.ts";
import { definitionOf, isAnyZod, shapeOf, typeOf } from "../../engine/hosts/observed/zod-internals.ts";
import { type StubOrigin, stubOriginOf } from "./stub.ts";

/** Members with text for people, which do not affect validation. In a shape, these are ordinary parameter names. */
const TEXT_MEMBERS = new Set(["description", "title", "message", "error", "errorMap"]);

/** A `z.lazy()` may create new schemas forever. */
const MAX_VALUES = 20_000;

/** Finds a stub anywhere in a zod schema, a raw shape or a JSON Schema. */
export function findStub(root: unknown): StubOrigin | "computed" | undefined {
  const seen = new Set<unknown>([root]);
  for (const value of seen) {
    // Arithmetic on a stub gives NaN.
    if (Number.isNaN(value)) return "computed";
    const origin = stubOriginOf(value);
    if (origin) return origin;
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
      !isShape && TEXT_MEMBERS.has(key) && typeof member !== "object" ? [] : [key, member],
    );
  }
  const { shape: _shape, getter, ...definition } = definitionOf(value);
  const { defaultValue } = definition as { defaultValue?: unknown };
  return [
    definition,
    // The getter of a `z.lazy()` throws if its schema is not declared yet.
    getter && attempt(getter),
    // zod 3 keeps a default behind a function.
    typeof defaultValue === "function" && !stubOriginOf(defaultValue) ? defaultValue() : undefined,
    ...(typeOf(value) === "object" ? Object.entries(shapeOf(value)).flat() : []),
  ];
}
