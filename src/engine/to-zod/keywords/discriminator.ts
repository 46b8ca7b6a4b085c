import { getOwn, isObject } from "../../json/value.ts";
import { constraintsOf } from "../../schema/keywords.ts";
import { targetOf } from "../../schema/normal-form.ts";
import { listedValues } from "../../schema/types.ts";
import { propertiesOf, requiredOf, type Schema } from "../../schema/walk.ts";
import { isObjectNode } from "./object.ts";
import { isPrimitive, type Primitive } from "./values.ts";

/** The node, or its target if it is only a `$ref`. */
export function resolveBareRef(schema: Schema): Schema {
  const target = isObject(schema) && constraintsOf(schema).length === 1 ? targetOf(schema) : undefined;
  return target ? resolveBareRef(target.schema) : schema;
}

/** The values that a branch allows under `key`, if it lists them. */
export function tagsOf(branch: Schema, key: string): Primitive[] | undefined {
  const values = listedValues(getOwn(propertiesOf(resolveBareRef(branch)), key));
  return values?.length && values.every(isPrimitive) ? values : undefined;
}

/** A key that every branch requires, with a different value in each. */
export function findDiscriminator(branches: Schema[]): string | undefined {
  const objects = branches.map(resolveBareRef);
  if (objects.length < 2 || !objects.every(isObjectNode)) return undefined;
  return requiredOf(objects[0]).find((key) => {
    if (key in Object.prototype) return false;
    const tags = objects.map((branch) =>
      requiredOf(branch).includes(key) ? tagsOf(branch, key) : undefined,
    );
    return !tags.includes(undefined) && new Set(tags.flat()).size === tags.flat().length;
  });
}
