import * as z from "zod";
import { getOwn, isObject, type Json, type JsonObject, mapValues, setOwn } from "../../json/value.ts";
import { schemaEntries } from "../../schema/normal-form.ts";
import { compilePattern } from "../../schema/pattern.ts";
import { isSchema, propertiesOf, requiredOf, type Schema } from "../../schema/walk.ts";
import { addIssuesAt, type Builder, mergeDefaults, type Rule, refuse } from "../zod/rule.ts";
import { type Blueprint, blueprint, finalIssues, run } from "../zod/variant.ts";
import { listedValues } from "./values.ts";

export type Shape = Record<string, z.ZodType>;

/** True for the nodes that become a zod object. */
export function isObjectNode(schema: Schema): schema is JsonObject & { type: "object" } {
  return isObject(schema) && schema.type === "object" && listedValues(schema) === undefined;
}

export function shapeOf(node: JsonObject, builder: Builder): Shape {
  const required = new Set(requiredOf(node));
  return mapValues(propertiesOf(node), (property, key) => {
    const schema = isSchema(property) ? property : true;
    return required.has(key) ? builder.build(schema) : builder.buildOptional(schema);
  });
}

export function objectOf(shape: Shape, node: JsonObject, builder: Builder): Blueprint<z.ZodObject> {
  // zod has one schema for all other keys, so with patterns a rule sorts the keys instead.
  const others = isObject(node.patternProperties) ? true : node.additionalProperties;
  return blueprint(z.ZodObject, {
    type: "object",
    shape,
    catchall: builder.build(isSchema(others) ? others : true),
  });
}

/** What a shape and a catchall cannot say. */
export function objectRules(node: JsonObject, builder: Builder): Rule[] {
  const rules: Rule[] = [];
  const undeclared = requiredOf(node).filter((key) => !Object.hasOwn(propertiesOf(node), key));
  if (undeclared.length > 0) rules.push(requires(undeclared, "Required, but missing"));
  if (isObject(node.patternProperties)) rules.push(patternProperties(node, builder));
  if (isSchema(node.propertyNames)) rules.push(propertyNames(builder.build(node.propertyNames)));
  if (node.minProperties !== undefined || node.maxProperties !== undefined) rules.push(keyCount(node));
  return rules;
}

export function requires(keys: string[], message: string): Rule {
  return (input, payload) => {
    for (const key of keys)
      if (!Object.hasOwn(input as JsonObject, key)) refuse(payload, input, message, [key]);
  };
}

function patternProperties(node: JsonObject, builder: Builder): Rule {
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

function propertyNames(schema: z.ZodType): Rule {
  return (input, payload, context) => {
    for (const key of Object.keys(input as JsonObject)) {
      const [issue] = finalIssues(run(schema, key, context), context);
      if (issue) refuse(payload, key, `Invalid key name (${issue.message})`, [key]);
    }
  };
}

function keyCount({ minProperties: min, maxProperties: max }: JsonObject): Rule {
  return (input, payload) => {
    const count = Object.keys(input as JsonObject).length;
    if (typeof min === "number" && count < min)
      refuse(payload, input, `Too few keys: expected at least ${min}`);
    if (typeof max === "number" && count > max)
      refuse(payload, input, `Too many keys: expected at most ${max}`);
  };
}
