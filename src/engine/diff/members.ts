import { getOwn, isObject, type JsonObject } from "../json/value.ts";
import { compilePattern } from "../schema/pattern.ts";
import type { Located } from "../schema/refs.ts";
import { propertiesOf, requiredOf } from "../schema/walk.ts";
import { type Part, type Shape, shapeBelow, sourceAt } from "./shape.ts";

const EVALUATES_IN_PLACE = [
  ...["$ref", "$dynamicRef", "$recursiveRef", "allOf", "anyOf", "oneOf", "if"],
  ...["dependentSchemas", "dependencies", "contains"],
];

/** With none of these beside it, `unevaluatedProperties` is `additionalProperties`, and likewise for items. */
export function standsAlone({ node }: Part): boolean {
  return EVALUATES_IN_PLACE.every((keyword) => node[keyword] === undefined);
}

function restOf(shape: Shape, part: Part, keyword: string, unevaluated: string): Located[] {
  if (part.node[keyword] !== undefined) return sourceAt(part, part.node[keyword], keyword);
  const value = shape.reader.keyword(part, unevaluated);
  return value !== undefined && standsAlone(part) ? sourceAt(part, value, unevaluated) : [];
}

export function propertyNames(shape: Shape): Set<string> {
  return new Set(shape.parts.flatMap(({ node }) => Object.keys(propertiesOf(node))));
}

export function requiredNames(shape: Shape): Set<string> {
  return new Set(shape.parts.flatMap(({ node }) => requiredOf(node)));
}

export function patternsOf({ node }: Part): JsonObject {
  return isObject(node.patternProperties) ? node.patternProperties : {};
}

export function keyPatterns(shape: Shape): Set<string> {
  return new Set(shape.parts.flatMap((part) => Object.keys(patternsOf(part))));
}

/** A quick test for whether `propertyShape` could say anything. */
export function describes(shape: Shape, name: string): boolean {
  return shape.parts.some(
    ({ node }) =>
      Object.hasOwn(propertiesOf(node), name) ||
      ["patternProperties", "additionalProperties", "unevaluatedProperties"].some(
        (keyword) => keyword in node,
      ),
  );
}

export function propertyShape(shape: Shape, name: string): Shape {
  const named: Located[] = [];
  const implied: Located[] = [];
  for (const part of shape.parts) {
    const own = sourceAt(part, getOwn(propertiesOf(part.node), name), "properties", name);
    const matched = Object.entries(patternsOf(part)).flatMap(([pattern, schema]) =>
      compilePattern(pattern)?.test(name) ? sourceAt(part, schema, "patternProperties", pattern) : [],
    );
    named.push(...own);
    implied.push(...(own.length + matched.length > 0 ? matched : otherKeysOf(shape, part)));
  }
  return shape.reader.shape([...named, ...implied], shape.pointer);
}

function otherKeysOf(shape: Shape, part: Part): Located[] {
  return restOf(shape, part, "additionalProperties", "unevaluatedProperties");
}

/** The value of a key that is not listed, and that matches `pattern` or else none. */
export function otherKeysShape(shape: Shape, pattern?: string): Shape {
  return shapeBelow(shape, (part) => {
    const schema = pattern === undefined ? undefined : getOwn(patternsOf(part), pattern);
    if (schema === undefined) return otherKeysOf(shape, part);
    return sourceAt(part, schema, "patternProperties", pattern as string);
  });
}

function tupleKeyword(shape: Shape, part: Part): "items" | "prefixItems" | undefined {
  if (Array.isArray(part.node.items)) return "items";
  return Array.isArray(shape.reader.keyword(part, "prefixItems")) ? "prefixItems" : undefined;
}

function tupleOf(shape: Shape, part: Part): Located["schema"][] {
  const keyword = tupleKeyword(shape, part);
  return keyword ? (part.node[keyword] as Located["schema"][]) : [];
}

export function tupleLength(shape: Shape): number {
  return shape.parts.reduce((longest, part) => Math.max(longest, tupleOf(shape, part).length), 0);
}

/** The item at `index`. Any index past the tuple gives the rest. */
export function itemShape(shape: Shape, index: number): Shape {
  return shapeBelow(shape, (part) => {
    const keyword = tupleKeyword(shape, part);
    const item = tupleOf(shape, part)[index];
    if (keyword && item !== undefined) return sourceAt(part, item, keyword, index);
    return restOf(shape, part, keyword === "items" ? "additionalItems" : "items", "unevaluatedItems");
  });
}
