import { valueAt } from "../../json/pointer.ts";
import { isObject, type JsonObject, jsonEqual } from "../../json/value.ts";
import type { Definition } from "../../schema/normal-form.ts";
import { isBlank } from "../../schema/walk.ts";

/** A pointer segment that is the same in every draft, with a name that needs no escape. */
const STEP = /\/(?:properties\/[\w.-]+|(?:anyOf|oneOf|allOf)\/\d+|items|additionalProperties)(?=\/|$)/gy;

/**
 * Whether a definition is published at the same pointer as in the source. A `$ref` to a property then stays
 * unchanged: a copy in `$defs` would repeat that property's size and problems.
 */
export function isPublishedInPlace({ pointer, schema }: Definition, root: JsonObject): boolean {
  const steps = pointer.match(STEP) ?? [];
  if (steps.length === 0 || steps.join("") !== pointer || isBlank(schema)) return false;
  let node = root;
  for (const step of steps) {
    // Tuples are rewritten, and a `$ref` may be inlined.
    const next = node.prefixItems === undefined && node.$ref === undefined && valueAt(node, step);
    if (!isObject(next)) return false;
    node = next;
  }
  return jsonEqual(node, schema);
}
