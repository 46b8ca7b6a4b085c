/** Finds the schemas of properties and items in a `MergedSchema`. */
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { below, IN_PLACE, originOf, type Subschema } from "../normal-form.ts";
import { compilePattern } from "../pattern.ts";
import { propertiesOf, requiredOf } from "../walk.ts";
import { type MergedSchema, mergeBelow, type Part } from "./merger.ts";

const EVALUATES_MEMBERS = ["$ref", "contains", ...IN_PLACE].filter((keyword) => keyword !== "not");

/** True if no other subschema evaluates this value. `unevaluatedProperties` then equals `additionalProperties`, and so for items. */
export function standsAlone({ schema }: Part): boolean {
  const isWhole = originOf(schema).dangling === undefined;
  return isWhole && EVALUATES_MEMBERS.every((keyword) => schema[keyword] === undefined);
}

function restOf(part: Part, keyword: string, unevaluated: string): Subschema[] {
  if (part.schema[keyword] !== undefined) return below(part, keyword);
  return part.schema[unevaluated] !== undefined && standsAlone(part) ? below(part, unevaluated) : [];
}

function unlistedKeysOf(part: Part): Subschema[] {
  return restOf(part, "additionalProperties", "unevaluatedProperties");
}

/** The keyword's value in each of the merged subschemas that has it. */
export function keywordValues({ parts }: { parts: Part[] }, keyword: string): Json[] {
  return parts.map(({ schema }) => schema[keyword]).filter((value) => value !== undefined);
}

export function propertyNames({ parts }: { parts: Part[] }): Set<string> {
  return new Set(parts.flatMap(({ schema }) => Object.keys(propertiesOf(schema))));
}

export function requiredNames({ parts }: MergedSchema): Set<string> {
  return new Set(parts.flatMap(({ schema }) => requiredOf(schema)));
}

export function patternsOf({ schema }: Part): JsonObject {
  return isObject(schema.patternProperties) ? schema.patternProperties : {};
}

export function keyPatterns({ parts }: MergedSchema): Set<string> {
  return new Set(parts.flatMap((part) => Object.keys(patternsOf(part))));
}

/** The merged schema of one property. Subschemas that list it by name come first, and so supply the pointer. */
export function propertyOf(merged: MergedSchema, name: string): MergedSchema {
  const named: Subschema[] = [];
  const implied: Subschema[] = [];
  for (const part of merged.parts) {
    const own = below(part, "properties", name);
    const patterns = part.schema.patternProperties ? Object.keys(patternsOf(part)) : [];
    const matched = patterns.filter((pattern) => compilePattern(pattern)?.test(name));
    named.push(...own);
    for (const pattern of matched) implied.push(...below(part, "patternProperties", pattern));
    if (own.length + matched.length === 0) implied.push(...unlistedKeysOf(part));
  }
  return merged.merger.merge(implied.length > 0 ? [...named, ...implied] : named, merged.pointer);
}

/** The merged schema of an unlisted key that matches `pattern`, or that matches no pattern if none is given. */
export function otherKeysOf(merged: MergedSchema, pattern?: string): MergedSchema {
  return mergeBelow(merged, (part) => {
    const matched = pattern === undefined ? [] : below(part, "patternProperties", pattern);
    return matched.length > 0 ? matched : unlistedKeysOf(part);
  });
}

const A_STRING: Subschema = { schema: { type: "string" }, pointer: "#key" };

/** What `propertyNames` requires of each key. */
export function keyNamesOf({ merger, parts }: MergedSchema): MergedSchema {
  return merger.merge([...parts.flatMap((part) => below(part, "propertyNames")), A_STRING]);
}

function ownTupleLength({ schema }: Part): number {
  return Array.isArray(schema.prefixItems) ? schema.prefixItems.length : 0;
}

/** How many leading items have a schema of their own. */
export function tupleLength({ parts }: MergedSchema): number {
  return parts.reduce((longest, part) => Math.max(longest, ownTupleLength(part)), 0);
}

/** The merged schema of the item at `index`. Every index past the tuple gives the same schema. */
export function itemOf(merged: MergedSchema, index: number): MergedSchema {
  return mergeBelow(merged, (part) =>
    index < ownTupleLength(part)
      ? below(part, "prefixItems", index)
      : restOf(part, "items", "unevaluatedItems"),
  );
}
