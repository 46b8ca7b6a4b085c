import { isObject, type JsonObject } from "../json/value.ts";
import { ToZodError } from "../to-zod/error.ts";
import { inPlaceChildren } from "./normal-form.ts";
import type { Schema } from "./walk.ts";

/** How many subschemas one `$ref` may apply to one value. Real unions stay far below it. */
const MAX_FAN_OUT = 20_000;
/** How many subschemas may stand between a `$ref` and the next step into the value. */
const MAX_CHAIN = 500;

/** Refuses `$ref`s that would keep validation busy on one value for ever, or nearly so. */
export function checkCycles(refs: ReadonlyMap<JsonObject, string>): void {
  const sizes = new Map<JsonObject, number | "open">();

  const measure = (node: Schema, outerPointer: string, depth: number): number => {
    if (!isObject(node)) return 1;
    const pointer = refs.get(node) ?? outerPointer;
    const known = sizes.get(node);
    if (known === "open") {
      throw new ToZodError(pointer, "has a `$ref` that leads back to itself without reading any input");
    }
    if (known !== undefined) return known;
    if (depth > MAX_CHAIN) throw new ToZodError(pointer, `ends a chain of over ${MAX_CHAIN} \`$ref\`s`);
    sizes.set(node, "open");
    let size = 1;
    for (const child of inPlaceChildren(node)) size += measure(child, pointer, depth + 1);
    if (size > MAX_FAN_OUT) {
      throw new ToZodError(pointer, `has \`$ref\`s that apply over ${MAX_FAN_OUT} subschemas to one value`);
    }
    sizes.set(node, size);
    return size;
  };

  for (const [node, pointer] of refs) measure(node, pointer, 0);
}
