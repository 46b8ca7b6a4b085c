import { isObject, type JsonObject } from "../json/value.ts";
import type { Diagnostic } from "./diagnostic.ts";
import { inPlaceChildren } from "./normal-form.ts";
import type { Schema } from "./walk.ts";

/** How many subschemas one `$ref` may apply to one value. Real unions stay far below it. */
const MAX_FAN_OUT = 20_000;
/** How many subschemas may apply in a row to one value, before one descends into it. */
const MAX_CHAIN = 500;

/** The `$ref`s that would keep a plain validator busy on one value for ever, or nearly so. `refs` gives each one's pointer. */
export function endlessRefs(refs: ReadonlyMap<JsonObject, string>): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const sizes = new Map<JsonObject, number | "open">();
  const diagnostic = (kind: Diagnostic["kind"], pointer: string, predicate: string): number => {
    diagnostics.push({ kind, pointer, predicate });
    return 1;
  };

  const measure = (node: Schema, outerPointer: string, depth: number): number => {
    if (!isObject(node)) return 1;
    const pointer = refs.get(node) ?? outerPointer;
    const known = sizes.get(node);
    if (known === "open") {
      return diagnostic(
        "circular-ref",
        pointer,
        "has a `$ref` that leads back to itself without reading any input",
      );
    }
    if (known !== undefined) return known;
    if (depth > MAX_CHAIN)
      return diagnostic("too-large", pointer, `ends a chain of over ${MAX_CHAIN} \`$ref\`s`);
    sizes.set(node, "open");
    let size = 1;
    for (const child of inPlaceChildren(node)) size += measure(child, pointer, depth + 1);
    if (size > MAX_FAN_OUT) {
      size = diagnostic(
        "too-large",
        pointer,
        `has \`$ref\`s that apply over ${MAX_FAN_OUT} subschemas to one value`,
      );
    }
    sizes.set(node, size);
    return size;
  };

  for (const [node, pointer] of refs) measure(node, pointer, 0);
  return diagnostics;
}
