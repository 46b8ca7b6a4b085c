import * as z from "zod";
import { getOwn, type JsonObject, mapValues, omit } from "../../json/value.ts";
import { inPlaceChildren, reachableNodes } from "../../schema/normal-form.ts";
import { isBlank, propertiesOf, requiredOf } from "../../schema/walk.ts";
import { objectOf, objectRules, type Shape, shapeOf } from "../keywords/object.ts";
import { rulesBeside } from "../plan.ts";
import { publishInto } from "../publish/hook.ts";
import { describe, enforce } from "./node.ts";
import { readOwnKeys } from "./own-keys.ts";
import { reshape } from "./reshape.ts";
import type { Builder, Rule } from "./rule.ts";
import { variant } from "./variant.ts";

/** The object as it was converted, to compare with what `.extend()` and its like have made of it. */
interface Origin {
  node: JsonObject;
  rules: Rule[];
  shape: Shape;
  catchall: z.core.$ZodType | undefined;
  builder: Builder;
}

/** The object as it is now. */
interface Current {
  node: JsonObject;
  rules: Rule[];
  /** The keys whose schemas are the user's own, which zod publishes. */
  foreignKeys: string[];
}

/**
 * A node that says `type: "object"`, as a zod object whatever else it says: SDK 1.x publishes nothing else.
 * `wrapField` is applied to the fields when they alone decide the verdict.
 */
export function buildObject(
  node: JsonObject,
  builder: Builder,
  wrapField?: (field: z.ZodType) => z.ZodType,
): z.ZodObject {
  const rules = rulesOf(node, builder);
  let shape = shapeOf(node, builder);
  if (rules.length > 0) shape = { ...shape, ...placeholders(node, builder) };
  else if (wrapField) shape = mapValues(shape, wrapField);
  const base = objectOf(shape, node, builder);
  const origin = { node, rules, shape, catchall: base._zod.def.catchall, builder };
  return describe(followingChanges(base, { origin, coerce: true }), node);
}

function rulesOf(node: JsonObject, builder: Builder): Rule[] {
  return [...objectRules(node, builder), ...rulesBeside(node, builder)];
}

/** Keys that only branches or `required` name. They join the shape, so that `.omit()` knows them. */
function placeholders(node: JsonObject, builder: Builder): Shape {
  if (!isBlank(node.additionalProperties ?? true)) return {};
  const keys = [...reachableNodes(node, inPlaceChildren)]
    .flatMap((branch) => [...Object.keys(propertiesOf(branch)), ...requiredOf(branch)])
    .filter((key) => !Object.hasOwn(propertiesOf(node), key));
  return Object.fromEntries(keys.map((key) => [key, builder.buildOptional(true)]));
}

interface Extra {
  origin: Origin;
  /** Means nothing to an object, but keeps `z.compile`, which would miss the rules, away. A check would break `.omit()`. */
  coerce: true;
}

const followingChanges = variant<Extra, z.ZodObject>("FaithfulObject", (schema, { origin }) => {
  const { def } = schema._zod;
  // On demand, since reading a shape runs the user's getters.
  let known: Current | undefined;
  const current = (): Current => {
    known ??= compare(def, origin);
    return known;
  };
  readOwnKeys(schema);
  if (origin.rules.length > 0) enforce(schema, () => current().rules);

  schema._zod.processJSONSchema = (context, zodJson, params) => {
    const { node, foreignKeys } = current();
    const json = zodJson as JsonObject;
    publishInto(json, node, origin.builder.typeHints, context, params);
    if (node === origin.node) return;

    const native: JsonObject = {};
    const shape = Object.fromEntries(foreignKeys.map((key) => [key, def.shape[key]]));
    const catchall = def.catchall === origin.catchall ? undefined : def.catchall;
    new z.ZodObject({ type: "object", shape, catchall })._zod.processJSONSchema?.(context, native, params);
    json.properties = { ...propertiesOf(json), ...propertiesOf(native) };
    json.required = [...requiredOf(json), ...requiredOf(native)];
    if (json.required.length === 0) delete json.required;
    if (def.catchall !== origin.catchall && native.additionalProperties !== undefined) {
      json.additionalProperties = native.additionalProperties;
    }
  };
});

function compare(def: z.core.$ZodObjectDef, origin: Origin): Current {
  const keys = Object.keys(def.shape);
  const newCatchall = def.catchall !== origin.catchall;
  // Once the object is closed, a placeholder is a key that it has to declare.
  const isForeign = (key: string): boolean =>
    def.shape[key] !== getOwn(origin.shape, key) ||
    (newCatchall && !Object.hasOwn(propertiesOf(origin.node), key));
  const foreignKeys = keys.filter(isForeign);
  const removed = Object.keys(origin.shape).filter((key) => !Object.hasOwn(def.shape, key));
  if (foreignKeys.length + removed.length === 0 && !newCatchall) {
    return { node: origin.node, rules: origin.rules, foreignKeys };
  }

  const added = keys.filter((key) => !Object.hasOwn(origin.shape, key));
  const reshaped = reshape(origin.node, { added, removed });
  const node = newCatchall ? omit(reshaped, "additionalProperties", "patternProperties") : reshaped;
  node.properties = { ...propertiesOf(node), ...Object.fromEntries(foreignKeys.map((key) => [key, {}])) };
  node.required = requiredOf(node).filter((key) => !foreignKeys.includes(key));
  return { node, rules: rulesOf(node, origin.builder), foreignKeys };
}
