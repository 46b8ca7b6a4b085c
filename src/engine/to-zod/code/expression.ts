import { memoize } from "../../cache/memoize.ts";
import { getOwn, isObject, type Json, type JsonObject, jsonEqual, mapValues } from "../../json/value.ts";
import { constraintsOf, isConstraint } from "../../schema/keywords.ts";
import { type Definition, reachableNodes, schemaList, targetOf, typesOf } from "../../schema/normal-form.ts";
import { isPrimitive, listedValues } from "../../schema/types.ts";
import { isBlank, propertiesOf, requiredOf, type Schema } from "../../schema/walk.ts";
import { findDiscriminator } from "../keywords/branches.ts";
import { constrainsBesideRef } from "../publish/writer.ts";
import { dependsOnSiblings } from "../zod/keywords-check.ts";
import { arrayLiteral, literal, objectLiteral } from "./source-text.ts";
import { type Expression, type Printer, printTypes } from "./typed.ts";

/** The argument of `.meta()`. An undefined value removes a keyword that zod would add. */
type Meta = Record<string, Json | undefined>;

/** Thrown for a subschema that would be published differently if it were converted on its own. */
export class InseparableError extends Error {}

/**
 * Uses plain zod where possible, `keywords` for the remaining keywords, and `toZod` where the two cannot be
 * separated. `.meta()` corrects any difference between zod's output and the node.
 */
export function printExpression(schema: Schema, printer: Printer, isRoot = false): string {
  if (!isObject(schema)) return schema ? "z.unknown()" : "z.never()";
  if (jsonEqual(schema, { not: {} })) return "z.never()";
  const base = isPlain(schema) ? printBase(schema, printer, isRoot) : undefined;
  const source = base && complete(base, schema, printer);
  if (source !== undefined) return source;
  if (isRoot) throw new InseparableError();
  const converted = `${printer.use("toZod")}(${selfContained(schema)})`;
  return converted + printMeta(gainsType(schema) ? { type: undefined } : {}, printer);
}

function isPlain(node: JsonObject): boolean {
  if (node.patternProperties !== undefined || node.contentSchema !== undefined) return false;
  if (listedValues(node)?.every(isPrimitive) === false || constrainsBesideRef(node)) return false;
  return ![...Object.keys(propertiesOf(node)), ...requiredOf(node)].some((key) => key in Object.prototype);
}

function printBase(node: JsonObject, printer: Printer, isRoot: boolean): Expression | undefined {
  // A root must be a zod object, whatever its branches are.
  const alternatives = isRoot && node.type === "object" ? undefined : printAlternatives(node, printer);
  const base = printValues(node) ?? alternatives ?? printTypes(node, printer);
  return base ?? (constraintsOf(node).length === 0 ? { source: "z.unknown()", publishes: {} } : undefined);
}

/** Undefined if the remaining keywords cannot be separated from the others. */
function complete(base: Expression, node: JsonObject, printer: Printer): string | undefined {
  const { publishes, alsoEnforces = [] } = base;
  const meta: Meta = Object.create(null);
  const leftOver: JsonObject = {};
  for (const [keyword, value] of Object.entries(node)) {
    if (jsonEqual(getOwn(publishes, keyword), value)) continue;
    if (!isConstraint(keyword) || alsoEnforces.includes(keyword)) meta[keyword] = value;
    else if (dependsOnSiblings(keyword) || publishes[keyword] !== undefined) return undefined;
    else leftOver[keyword] = value;
  }
  for (const keyword of Object.keys(publishes)) if (node[keyword] === undefined) meta[keyword] = undefined;
  if (Object.keys(leftOver).length === 0) return base.source + printMeta(meta, printer);
  if (gainsType(leftOver) && node.type !== "object") return undefined;
  return `${base.source}.check(${printer.use("keywords")}(${selfContained(leftOver)}))${printMeta(meta, printer)}`;
}

/** toZod adds `type: "object"` to a schema that accepts nothing else. */
function gainsType(node: JsonObject): boolean {
  return node.type !== "object" && typesOf(node)?.join() === "object";
}

/** Converted by itself, a part would publish copies of the definitions that it refers to. */
function selfContained(node: JsonObject): string {
  const refers = [...reachableNodes(node)].some((part) => part.$ref !== undefined);
  if (refers || (node.type !== undefined && gainsType(node))) throw new InseparableError();
  return literal(node);
}

function printValues(node: JsonObject): Expression | undefined {
  const values = listedValues(node);
  if (!values) return undefined;
  const alsoEnforces = ["enum", "const", "type"];
  if (values.length === 0) return { source: "z.never()", publishes: { not: {} }, alsoEnforces };
  const [type, another] = new Set(values.map((value) => (value === null ? "null" : typeof value)));
  const typed: JsonObject = type && !another ? { type } : {};
  if (typed.type === "string" && node.const === undefined) {
    // `z.enum` keeps its values as the keys of an object, which puts numerals first.
    const published = Object.keys(Object.fromEntries(values.map((value) => [value, true])));
    return {
      source: `z.enum(${literal(values)})`,
      publishes: { ...typed, enum: published },
      alsoEnforces,
    };
  }
  const [only] = values as [Json];
  return values.length === 1
    ? { source: `z.literal(${literal(only)})`, publishes: { ...typed, const: only }, alsoEnforces }
    : { source: `z.literal(${literal(values)})`, publishes: { ...typed, enum: values }, alsoEnforces };
}

/** A `$ref` or a union, if the node's other keywords add nothing to it. */
function printAlternatives(node: JsonObject, printer: Printer): Expression | undefined {
  const target = targetOf(node);
  if (target) {
    return {
      source: printer.refer(target),
      publishes: { $ref: node.$ref as string },
      alsoEnforces: ["type"],
    };
  }
  const keyword = node.anyOf === undefined ? "oneOf" : "anyOf";
  const branches = schemaList(node, keyword);
  if (!branches?.length || !branches.every(isObject)) return undefined;
  const union = { [keyword]: branches };
  const isTypeImplied = node.type === undefined || typesOf(union)?.join() === node.type;
  const hasOwnKeys = node.properties !== undefined || node.items !== undefined;
  if (!isTypeImplied || hasOwnKeys || !isBlank(node.additionalProperties ?? true)) return undefined;
  const source = keyword === "anyOf" ? printAnyOf(node, branches, printer) : printOneOf(branches, printer);
  return { source, publishes: union, alsoEnforces: ["type", "additionalProperties"] };
}

function printAnyOf(node: JsonObject, branches: JsonObject[], printer: Printer): string {
  const sources = branches.map((branch) => printer.print(branch));
  const isBare = (branch: JsonObject): boolean => Object.keys(branch).join() === "type";
  if (node.type === undefined && branches.every(isBare)) {
    sources.push(`${sources.pop()}.meta(${printer.use("keepAnyOf")})`);
  } else if (branches.length === 2 && jsonEqual(branches[1], { type: "null" })) {
    return `${sources[0]}.nullable()`;
  }
  return `z.union(${arrayLiteral(sources)})`;
}

export const isRecursive = memoize((definition: Definition) =>
  [...reachableNodes(definition.schema)].some((node) => targetOf(node) === definition),
);

function printOneOf(branches: JsonObject[], printer: Printer): string {
  const sources = branches.map((branch) => printer.print(branch));
  // TypeScript cannot see the keys of a recursive branch.
  const hidesKeys = branches.map(targetOf).some((target) => target && isRecursive(target));
  const key = hidesKeys ? undefined : findDiscriminator(branches);
  const options = arrayLiteral(sources);
  return key === undefined ? `z.xor(${options})` : `z.discriminatedUnion(${literal(key)}, ${options})`;
}

function printMeta(meta: Meta, printer: Printer): string {
  const { length } = Object.keys(meta);
  if (length === 1 && typeof meta.description === "string") return `.describe(${literal(meta.description)})`;
  const members = mapValues(meta, (value) => (value === undefined ? printer.use("omitted") : literal(value)));
  return length === 0 ? "" : `.meta(${objectLiteral(members)})`;
}
