import { isObject, type Json, type JsonObject, mapValues, omit } from "../../json/value.ts";
import { addCondition, IN_PLACE, link, targetOf } from "../../schema/normal-form.ts";
import { compilePattern } from "../../schema/pattern.ts";
import { listedValues } from "../../schema/types.ts";
import { isSchema, mapSubschemas, propertiesOf, requiredOf } from "../../schema/walk.ts";

/** How `.extend()`, `.omit()` or `.pick()` changed the keys of an object. */
interface KeyChanges {
  added: string[];
  /** The added keys that may be absent. */
  optional: string[];
  removed: string[];
}

/**
 * The node after a change of keys, in every branch: its keywords ignore the added keys,
 * and no longer require a removed key. Conditions (`if`, `not`) keep what they test for.
 */
export function reshape(node: JsonObject, changes: KeyChanges): JsonObject {
  const { added, removed } = changes;
  const result = mapSubschemas(added.length > 0 ? withoutListedObjects(node) : node, (child, [keyword]) => {
    if (!isObject(child) || !IN_PLACE.has(keyword as string)) return child;
    return reshape(child, keyword === "if" || keyword === "not" ? { ...changes, removed: [] } : changes);
  });
  const target = targetOf(node)?.schema;
  if (target !== undefined) {
    // Other `$ref`s still need the unchanged definition.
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
  if (added.length > 0) ignoreAddedKeys(result, changes);
  return result;
}

/** An object in `const` or `enum` allows no further key, so it becomes a closed schema that keys can be added to. */
function withoutListedObjects(node: JsonObject): JsonObject {
  const values = listedValues(node);
  if (!values) return node;
  const branches = values.filter(isObject).map((value) => ({
    properties: mapValues(value, (member) => ({ const: member })),
    required: Object.keys(value),
    additionalProperties: false,
  }));
  const result = omit(node, "const", "enum");
  addCondition(result, branches.length > 0 ? { anyOf: branches } : { not: {} });
  return result;
}

/** Changes the keywords that look at all keys of an object, so that they ignore the added keys. */
function ignoreAddedKeys(node: JsonObject, { added, optional }: KeyChanges): void {
  if ([node.additionalProperties, node.unevaluatedProperties].some(isSchema)) {
    const open = added.filter((key) => !Object.hasOwn(propertiesOf(node), key)).map((key) => [key, {}]);
    node.properties = { ...propertiesOf(node), ...Object.fromEntries(open) };
  }
  if (isSchema(node.propertyNames)) node.propertyNames = { anyOf: [node.propertyNames, { enum: added }] };
  if (isObject(node.patternProperties)) {
    node.patternProperties = Object.fromEntries(
      Object.entries(node.patternProperties).map(([pattern, schema]) => [
        excludeKeys(pattern, added),
        schema,
      ]),
    );
  }

  const limits = (["minProperties", "maxProperties"] as const).filter(
    (name) => typeof node[name] === "number",
  );
  if (limits.length === 0) return;
  const raised = Object.fromEntries(
    limits.map((name) => [name, (node[name] as number) + added.length - optional.length]),
  );
  Object.assign(node, raised);
  if (optional.length === 0) return;
  if (typeof node.maxProperties === "number") node.maxProperties += optional.length;
  const exact = keyCountCondition(raised, optional);
  // Some clients reject `allOf` at the root.
  if (Object.keys(exact).some((keyword) => keyword in node)) addCondition(node, exact);
  else Object.assign(node, exact);
}

function excludeKeys(pattern: string, keys: string[]): string {
  const matching = keys.filter((key) => compilePattern(pattern)?.test(key));
  if (matching.length === 0) return pattern;
  const names = matching.map((key) => key.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return `^(?!(?:${names})$)[\\s\\S]*?(?:${pattern})`;
}

/** A tree of `if`s that raises `limits` by one for each of `keys` that is present. */
function keyCountCondition(limits: Record<string, number>, keys: string[]): JsonObject {
  const known = new Map<string, JsonObject>();
  const condition = (index: number, present: number): JsonObject => {
    const key = keys[index];
    if (key === undefined) return mapValues(limits, (limit) => limit + present);
    const id = `${index} ${present}`;
    let node = known.get(id);
    if (node) return node;
    node = {
      if: { required: [key] },
      then: condition(index + 1, present + 1),
      else: condition(index + 1, present),
    };
    // A subtree with two parents is published once, as a definition. Otherwise each key would double the size.
    if (present > 0 && present < index && index < keys.length - 1) {
      const schema = node;
      node = {};
      link(node, { schema, name: "key_count", pointer: "/$defs/key_count" });
    }
    known.set(id, node);
    return node;
  };
  return condition(0, 0);
}
