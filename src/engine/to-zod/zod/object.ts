import * as z from "zod";
import { once } from "../../cache/memoize.ts";
import { getOwn, type JsonObject, mapValues, omit } from "../../json/value.ts";
import { inPlaceChildren, reachableNodes } from "../../schema/normal-form.ts";
import { isBlank, propertiesOf, requiredOf } from "../../schema/walk.ts";
import { catchallOf, fieldsOf, objectAssertions } from "../keywords/object.ts";
import { assertionsBeside } from "../plan.ts";
import { publishInto } from "../publish/hook.ts";
import type { Assertion, Builder } from "./assertion.ts";
import { validateFirstCalls } from "./first-calls.ts";
import {
  blueprint,
  deferFields,
  type Fields,
  mayBeAbsent,
  publisherOf,
  setPublisher,
  subclass,
} from "./internals.ts";
import { describe, enforce } from "./node.ts";
import { keepKeyOrder, readOwnKeys } from "./own-keys.ts";
import { reshape } from "./reshape.ts";

interface Contents {
  fields: Fields;
  assertions: Assertion[];
}

/** The object as it was converted. It is compared with the result of `.extend()` and similar methods. */
interface ConvertedObject {
  node: JsonObject;
  builder: Builder;
  contents: () => Contents;
  mayAssert: boolean;
  catchall: z.core.$ZodType;
}

type WrapField = (field: z.ZodType) => z.ZodType;

/**
 * Builds a zod object for any node with `type: "object"`, because SDK 1.x publishes no other root. `wrapField` is
 * applied to the fields if there are no assertions.
 */
export function buildObject(node: JsonObject, builder: Builder, wrapField?: WrapField): z.ZodObject {
  const contents = contentsOf(node, builder, wrapField);
  const mayAssert = contents.assertions.length > 0;
  return create(contents.fields, { node, builder, contents: () => contents, mayAssert });
}

/** The same object, whose fields are built when they are first needed. Most of a conversion's time goes there. */
export function deferObject(node: JsonObject, builder: Builder): z.ZodObject {
  let isBuilt = false;
  const contents = once(() => {
    isBuilt = true;
    return contentsOf(node, builder);
  });
  const schema = create({}, { node, builder, contents, mayAssert: true });
  deferFields(schema, () => ({ ...contents().fields }));
  // The reference validator knows nothing of these two options.
  if (!builder.applyDefaults && !builder.assertFormats) validateFirstCalls(schema, node, () => isBuilt);
  return schema;
}

function create(shape: Fields, object: Omit<ConvertedObject, "catchall">): z.ZodObject {
  const catchall = catchallOf(object.node, object.builder);
  const base = blueprint(z.ZodObject, { type: "object", shape, catchall });
  return describe(faithfulObject(base, { converted: { ...object, catchall }, coerce: true }), object.node);
}

function contentsOf(node: JsonObject, builder: Builder, wrapField?: WrapField): Contents {
  const assertions = assertionsOf(node, builder);
  const fields = fieldsOf(node, builder);
  if (assertions.length > 0) return { fields: { ...fields, ...placeholders(node, builder) }, assertions };
  return { fields: wrapField ? mapValues(fields, wrapField) : fields, assertions };
}

function assertionsOf(node: JsonObject, builder: Builder): Assertion[] {
  return [...objectAssertions(node, builder), ...assertionsBeside(node, builder)];
}

/** Keys that only branches or `required` name. They join the fields, so that `.omit()` knows them. */
function placeholders(node: JsonObject, builder: Builder): Fields {
  if (!isBlank(node.additionalProperties ?? true)) return {};
  const keys = [...reachableNodes(node, inPlaceChildren)]
    .flatMap((branch) => [...Object.keys(propertiesOf(branch)), ...requiredOf(branch)])
    .filter((key) => !Object.hasOwn(propertiesOf(node), key));
  return Object.fromEntries(keys.map((key) => [key, builder.buildOptional(true)]));
}

interface Extra {
  converted: ConvertedObject;
  /** Makes `z.compile` skip this schema, or it would miss the assertions. Using a check would break `.omit()`. */
  coerce: true;
}

const faithfulObject = subclass<Extra, z.ZodObject>("FaithfulObject", (schema, { converted }) => {
  const { def } = schema;
  // On demand, since reading a shape runs the user's getters.
  const current = once(() => compare(def, converted));
  readOwnKeys(schema);
  keepKeyOrder(schema);
  if (converted.mayAssert) enforce(schema, () => current().assertions);

  setPublisher(schema, (json, publication, params) => {
    const { node, userKeys } = current();
    publishInto(json, node, converted.builder.typeHints, publication, params);
    if (node === converted.node) return;

    const native: JsonObject = {};
    const shape = Object.fromEntries(userKeys.map((key) => [key, def.shape[key]]));
    const catchall = def.catchall === converted.catchall ? undefined : def.catchall;
    publisherOf(new z.ZodObject({ type: "object", shape, catchall }))(native, publication, params);
    json.properties = { ...propertiesOf(json), ...propertiesOf(native) };
    json.required = [...requiredOf(json), ...requiredOf(native)];
    if (json.required.length === 0) delete json.required;
    if (def.catchall !== converted.catchall && native.additionalProperties !== undefined) {
      json.additionalProperties = native.additionalProperties;
    }
  });
});

/** The object after the user's changes. The schemas of `userKeys` are the user's own, which zod publishes. */
function compare(
  def: z.core.$ZodObjectDef,
  converted: ConvertedObject,
): { node: JsonObject; assertions: Contents["assertions"]; userKeys: string[] } {
  const { fields, assertions } = converted.contents();
  const keys = Object.keys(def.shape);
  const newCatchall = def.catchall !== converted.catchall;
  // Once the object is closed, a placeholder is a key that it has to declare.
  const isUserKey = (key: string): boolean =>
    def.shape[key] !== getOwn(fields, key) ||
    (newCatchall && !Object.hasOwn(propertiesOf(converted.node), key));
  const userKeys = keys.filter(isUserKey);
  const removed = Object.keys(fields).filter((key) => !Object.hasOwn(def.shape, key));
  if (userKeys.length + removed.length === 0 && !newCatchall) {
    return { node: converted.node, assertions, userKeys };
  }

  const added = keys.filter((key) => !Object.hasOwn(fields, key));
  const optional = added.filter((key) => mayBeAbsent(def.shape[key] as z.core.$ZodType));
  const reshaped = reshape(converted.node, { added, optional, removed });
  const node = newCatchall ? omit(reshaped, "additionalProperties", "patternProperties") : reshaped;
  node.properties = { ...propertiesOf(node), ...Object.fromEntries(userKeys.map((key) => [key, {}])) };
  node.required = requiredOf(node).filter((key) => !userKeys.includes(key));
  return { node, assertions: assertions.length > 0 ? assertionsOf(node, converted.builder) : [], userKeys };
}
