import { isObject, type JsonObject } from "../json/value.ts";
import { inPlaceChildren, type SchemaProblem } from "./normal-form.ts";
import type { Schema } from "./walk.ts";

/** How many subschemas one `$ref` may apply to one value. Real unions stay far below it. */
const MAX_FAN_OUT = 20_000;
/** How many subschemas may apply in a row to one value, before one descends into it. */
const MAX_CHAIN = 500;

type Report = (kind: SchemaProblem["kind"], pointer: string, predicate: string) => void;

/** Reports the `$ref`s that make a validator loop, or take too long, on one value. `refs` gives each one's pointer. */
export function reportEndlessRefs(refs: ReadonlyMap<JsonObject, string>, report: Report): void {
  const sizes = new Map<JsonObject, number | "open">();
  const measure = (node: Schema, outerPointer: string, depth: number): number => {
    if (!isObject(node)) return 1;
    const pointer = refs.get(node) ?? outerPointer;
    const stop = (kind: SchemaProblem["kind"], predicate: string): number => {
      report(kind, pointer, predicate);
      return 1;
    };
    const known = sizes.get(node);
    if (known === "open")
      return stop("circular-ref", "has a `$ref` that leads back to itself without reading any input");
    if (known !== undefined) return known;
    if (depth > MAX_CHAIN) return stop("too-large", `ends a chain of over ${MAX_CHAIN} \`$ref\`s`);
    sizes.set(node, "open");
    let size = 1;
    for (const child of inPlaceChildren(node)) size += measure(child, pointer, depth + 1);
    if (size > MAX_FAN_OUT)
      size = stop("too-large", `has \`$ref\`s that apply over ${MAX_FAN_OUT} subschemas to one value`);
    sizes.set(node, size);
    return size;
  };
  for (const [node, pointer] of refs) measure(node, pointer, 0);
}
