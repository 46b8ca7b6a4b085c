import { isObject, type Json, type JsonObject, mapValues, omit } from "../../json/value.ts";
import { addCondition, IN_PLACE, targetOf } from "../../schema/normal-form.ts";
import { isSchema, mapSubschemas, propertiesOf, requiredOf } from "../../schema/walk.ts";

/** How `.extend()`, `.omit()` or `.pick()` changed the keys of an object. */
interface KeyChanges {
  added: string[];
  removed: string[];
}

/**
 * The node after a change of keys, which reaches into every branch: a closed one lets the added keys
 * through, and none still requires a removed key. Conditions (`if`, `not`) keep what they test for.
 */
export function reshape(node: JsonObject, changes: KeyChanges): JsonObject {
  const { added, removed } = changes;
  const result = mapSubschemas(node, (child, [keyword]) => {
    if (!isObject(child) || !IN_PLACE.has(keyword as string)) return child;
    return reshape(child, keyword === "if" || keyword === "not" ? { added, removed: [] } : changes);
  });
  const target = targetOf(node)?.schema;
  if (target !== undefined) {
    // Other places still refer to the definition as it was.
    delete result.$ref;
    addCondition(result, isObject(target) ? reshape(target, changes) : target ? {} : { not: {} });
  }

  const isKept = (key: Json): boolean => !removed.includes(key as string);
  if (isObject(result.properties)) result.properties = omit(result.properties, ...removed);
  if (Array.isArray(result.required)) result.required = requiredOf(result).filter(isKept);
  if (isObject(result.dependentRequired)) {
    result.dependentRequired = mapValues(result.dependentRequired, (keys) =>
      Array.isArray(keys) ? keys.filter(isKept) : keys,
    );
  }
  if (added.length > 0) admit(result, added);
  return result;
}

function admit(node: JsonObject, keys: string[]): void {
  const limitsOthers = [node.additionalProperties, node.unevaluatedProperties].some(isSchema);
  if (limitsOthers) {
    const open = keys.filter((key) => !Object.hasOwn(propertiesOf(node), key)).map((key) => [key, {}]);
    node.properties = { ...propertiesOf(node), ...Object.fromEntries(open) };
  }
  if (isSchema(node.propertyNames)) node.propertyNames = { anyOf: [node.propertyNames, { enum: keys }] };
  if (typeof node.maxProperties === "number") node.maxProperties += keys.length;
}
