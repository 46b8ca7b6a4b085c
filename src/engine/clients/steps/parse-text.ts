/** The step in which a client repairs a call: it parses JSON text where the schema asks for another type. */
import { formatPath, joinPointer, type Path } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, jsonTypeOf } from "../../json/value.ts";
import { POINT } from "../../rules/common-examples.ts";
import { args, STRING } from "../../rules/examples.ts";
import type { Rule } from "../../rules/rule.ts";
import { describeType } from "../../schema/types.ts";
import { code } from "../../text.ts";
import type { CallDraft } from "../call-draft.ts";
import { changeItems, changeMembers } from "../frameworks/sharing.ts";
import { hasType } from "../keywords.ts";
import { hasAny, listOf, type RulePart } from "../rule.ts";
import type { ViewDraft } from "../view-draft.ts";

/** The value that JSON text stands for, if it has one of these types. A number must print as the same text. */
export function parseText(text: Json | undefined, types: readonly Json[]): Json | undefined {
  if (typeof text !== "string" || types.length === 0 || !/^\s*[[{\d-]|^\s*(true|false)\s*$/.test(text))
    return undefined;
  let value: Json;
  try {
    value = JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
  if (typeof value !== "number") return types.includes(jsonTypeOf(value)) ? value : undefined;
  const fits = types.includes("number") || types.includes(jsonTypeOf(value));
  return fits && String(value) === text ? value : undefined;
}

export const isStructure = (type: Json): boolean => type === "object" || type === "array";

/** The `anyOf` and `oneOf` branches of a schema. */
export function unionOf({ anyOf, oneOf }: JsonObject): Json[] {
  return [...listOf(anyOf), ...listOf(oneOf)];
}

/** A schema, and all the subschemas that `next` leads to from it, in order. */
export function reachable(schema: Json | undefined, next: (node: JsonObject) => Json[]): JsonObject[] {
  const found = new Set<JsonObject>();
  const add = (node: Json | undefined): void => {
    if (!isObject(node) || found.has(node)) return;
    found.add(node);
    next(node).forEach(add);
  };
  add(schema);
  return [...found];
}

/** The names under `type` in these schemas, in order. */
export function typesIn(nodes: readonly JsonObject[]): Json[] {
  return nodes.flatMap(({ type }) => type ?? []);
}

/** How a client converts the values of a call. */
export interface Conversion {
  /** Returns what replaces the value, or nothing to keep it. */
  convert(value: Json, schema: Json): Json | undefined;
  /** The subschema that the client uses for a member or an item, or nothing if it does not look at it. */
  childOf(schema: Json, key: string | number): Json | undefined;
  /** The rule that reports a change at this schema. By default it is the running one. */
  ruleFor?(schema: Json): Rule | undefined;
}

/** Converts the values of a call from the outside in, and reports each change. */
export function convertArguments(call: CallDraft, root: JsonObject, conversion: Conversion): void {
  const changes: { value: Json; schema: Json; path: Path }[] = [];
  const visit = (given: Json, parent: Json, path: Path): Json => {
    const schema = conversion.childOf(parent, path.at(-1) as string | number);
    if (schema === undefined) return given;
    const value = conversion.convert(given, schema) ?? given;
    if (value !== given) changes.push({ value, schema, path });
    return visitChildren(value, schema, path);
  };
  const visitChildren = (value: Json, schema: Json, path: Path): Json => {
    const visitChild = (child: Json, key: string | number): Json => visit(child, schema, [...path, key]);
    if (Array.isArray(value)) return changeItems(value, visitChild);
    return isObject(value) ? changeMembers(value, visitChild) : value;
  };
  const converted = visitChildren(call.args, root, []) as JsonObject;
  for (const { value, schema, path } of changes) {
    const rule = conversion.ruleFor?.(schema) ?? call.rule;
    const keys = path.flatMap((key) => (typeof key === "number" ? "items" : ["properties", key]));
    const clause = `turns ${code(formatPath(path))} into ${describeType(jsonTypeOf(value))}`;
    call.change(converted, clause, { pointer: joinPointer("", ...keys), path, harm: rule.harm }, rule);
  }
}

/** True if one of these branches takes any string, so that JSON text there may be meant as text. */
export function takesText(branches: readonly JsonObject[]): boolean {
  return branches.some((node) => hasType(node, "string") && !hasAny(node, ["enum", "const", "format"]));
}

/** For a client that parses text even where a union also takes a string. */
export const STRING_PARSED = {
  cause: "string-or-structure",
  harm: "call-broken",
  title: "A string that holds JSON arrives as an object or array",
  examples: args({ anyOf: [STRING, POINT] }, STRING),
} satisfies RulePart;

/** Reports that a string is parsed as one of `types`, if there is an object or array among them. */
export function predictParsing(types: Json[], view: ViewDraft, pointer?: string): undefined {
  const type = types.find(isStructure);
  if (!type) return;
  const text = type === "object" ? "{}" : "[]";
  view
    .withExample(text)
    .predict((at) => `turns a string such as \`"${text}"\` into an ${type} for ${at}`, pointer);
}
