import { valueAt } from "../../json/pointer.ts";
import { isObject, type JsonObject, jsonEqual } from "../../json/value.ts";
import type { Definition } from "../../schema/normal-form.ts";
import { isBlank } from "../../schema/walk.ts";

/** One step that every draft spells alike, with a name that needs no escape. */
const STEP = /\/(?:properties\/[\w.-]+|(?:anyOf|oneOf|allOf)\/\d+|items|additionalProperties)(?=\/|$)/gy;

/**
 * Whether a definition is published at the pointer that it had in the source. A `$ref` to a property then stays
 * as it was: a copy in `$defs` would repeat that property's size and faults.
 */
export function isPublishedInPlace({ pointer, schema }: Definition, root: JsonObject): boolean {
  const steps = pointer.match(STEP) ?? [];
  if (steps.length === 0 || steps.join("") !== pointer || isBlank(schema)) return false;
  let node = root;
  for (const step of steps) {
    // Tuples are respelled, and a `$ref` may give way to its definition.
    const next = node.prefixItems === undefined && node.$ref === undefined && valueAt(node, step);
    if (!isObject(next)) return false;
    node = next;
  }
  return jsonEqual(node, schema);
}
