import type * as z from "zod";
import { getOwn, isObject, type Json, type JsonObject, mapValues, setOwn } from "../../json/value.ts";
import { schemaEntries } from "../../schema/normal-form.ts";
import { compilePattern } from "../../schema/pattern.ts";
import { listedValues } from "../../schema/types.ts";
import { isSchema, propertiesOf, requiredOf, type Schema } from "../../schema/walk.ts";
import { type Assertion, addIssuesAt, type Builder, mergeDefaults, reject } from "../zod/assertion.ts";
import { type Fields, finalIssues, run } from "../zod/internals.ts";

/** True for the nodes that become a zod object. */
export function isObjectNode(schema: Schema): schema is JsonObject & { type: "object" } {
  return isObject(schema) && schema.type === "object" && listedValues(schema) === undefined;
}

export function fieldsOf(node: JsonObject, builder: Builder): Fields {
  const required = new Set(requiredOf(node));
  return mapValues(propertiesOf(node), (property, key) => {
    const schema = isSchema(property) ? property : true;
    return required.has(key) ? builder.build(schema) : builder.buildOptional(schema);
  });
}

export function catchallOf(node: JsonObject, builder: Builder): z.ZodType {
  // zod has one schema for all other keys, so with patterns an assertion sorts the keys instead.
  const others = isObject(node.patternProperties) ? true : node.additionalProperties;
  return builder.build(isSchema(others) ? others : true);
}

/** Assertions for the keywords that fields and a catchall cannot express. */
export function objectAssertions(node: JsonObject, builder: Builder): Assertion[] {
  const assertions: Assertion[] = [];
  const undeclared = requiredOf(node).filter((key) => !Object.hasOwn(propertiesOf(node), key));
  if (undeclared.length > 0) assertions.push(requires(undeclared, "Required, but missing"));
  if (isObject(node.patternProperties)) assertions.push(patternProperties(node, builder));
  if (isSchema(node.propertyNames)) assertions.push(propertyNames(builder.build(node.propertyNames)));
  if (node.minProperties !== undefined || node.maxProperties !== undefined) assertions.push(keyCount(node));
  return assertions;
}

/** Checks that an object has all of `keys`, and reports `message` for each missing one. */
export function requires(keys: string[], message: string): Assertion {
  return (input, payload) => {
    for (const key of keys)
      if (!Object.hasOwn(input as JsonObject, key)) reject(payload, input, message, [key]);
  };
}

function patternProperties(node: JsonObject, builder: Builder): Assertion {
  const patterns = schemaEntries(node, "patternProperties").map(([pattern, schema]) => ({
    pattern: compilePattern(pattern) as RegExp,
    schema: builder.build(schema),
  }));
  const others = isSchema(node.additionalProperties) ? node.additionalProperties : true;
  const otherSchema = builder.build(others);
  return (input, payload, context) => {
    const output = payload.value as JsonObject;
    const keys: string[] = [];
    for (const [key, value] of Object.entries(input as JsonObject)) {
      const schemas = patterns.filter(({ pattern }) => pattern.test(key)).map(({ schema }) => schema);
      if (schemas.length === 0 && !Object.hasOwn(propertiesOf(node), key)) {
        if (others === false) keys.push(key);
        else schemas.push(otherSchema);
      }
      for (const schema of schemas) {
        const result = run(schema, value, context);
        addIssuesAt(key, result, payload);
        if (!builder.applyDefaults) continue;
        setOwn(output, key, mergeDefaults(getOwn(output, key) as Json, result.value as Json));
      }
    }
    if (keys.length > 0) payload.issues.push({ code: "unrecognized_keys", keys, input: input as JsonObject });
  };
}

function propertyNames(schema: z.ZodType): Assertion {
  return (input, payload, context) => {
    for (const key of Object.keys(input as JsonObject)) {
      const [issue] = finalIssues(run(schema, key, context), context);
      if (issue) reject(payload, key, `Invalid key name (${issue.message})`, [key]);
    }
  };
}

function keyCount({ minProperties: min, maxProperties: max }: JsonObject): Assertion {
  return (input, payload) => {
    const count = Object.keys(input as JsonObject).length;
    if (typeof min === "number" && count < min)
      reject(payload, input, `Too few keys: expected at least ${min}`);
    if (typeof max === "number" && count > max)
      reject(payload, input, `Too many keys: expected at most ${max}`);
  };
}
