/**
 * Some clients send an argument without `type` as JSON text, so toZod adds the type where the schema implies one.
 * Other clients read `type` and ignore its siblings, so each hint has the form that misleads the fewest clients.
 */

import { once } from "../../cache/memoize.ts";
import { isObject, type JsonObject, type JsonType, jsonEqual, omit } from "../../json/value.ts";
import { groupBy } from "../../lists.ts";
import { definitionAt } from "../../schema/definitions.ts";
import { constraintsOf } from "../../schema/keywords.ts";
import { reachableNodes, targetOf, typesOf } from "../../schema/normal-form.ts";
import { COMBINATORS, isSchema, propertiesOf } from "../../schema/walk.ts";
import type { TypeHints } from "../options.ts";

/** A definition up to this length is repeated in each argument that refers to it. */
const MAX_REPEATED_LENGTH = 200;

const isComposed = (node: JsonObject): boolean => COMBINATORS.some((keyword) => node[keyword] !== undefined);

const isBareRef = (node: JsonObject): boolean => node.$ref !== undefined && Object.keys(node).length === 1;

/**
 * Whether a `$ref` can be inlined without harm. Some clients damage a union only when it is inline, and a copy of a
 * property would repeat that property's problems.
 */
function leadsToPlainDefinition(node: JsonObject): boolean {
  const definition = targetOf(node);
  if (!definition || definitionAt(definition.pointer) !== definition.pointer) return false;
  return [...reachableNodes(definition.schema)].every(
    (part) => typeof part.type === "string" && !isComposed(part) && !targetOf(part),
  );
}

/**
 * What a subschema is to a client. `arguments` describes them all: the root, and its branches. `argument` is
 * one of their properties, and `member` any deeper property, element or branch.
 */
export type Role = "arguments" | "argument" | "member" | "other";

export type AddHint = (node: JsonObject, role: Role) => JsonObject;

/** Adds type hints (a `type` that the schema already implies) to the nodes of one published schema. */
export function hintsFor(root: JsonObject, typeHints: TypeHints, isWholeDocument: boolean): AddHint {
  const nodes = once(() => [...reachableNodes(root)]);
  const referrers = once(() => groupBy(nodes(), targetOf));
  return (node, role) => (role === "argument" ? onArgument(node) : role === "other" ? node : onMember(node));

  /** The type hint for a subschema inside an argument. Only lists of values get one: some clients assume strings. */
  function onMember(node: JsonObject): JsonObject {
    if (isComposed(node) || targetOf(node)) return node;
    const [type, another] = missingTypes(node);
    return type && !another && type !== "object" && type !== "array" ? { type, ...node } : node;
  }

  function onArgument(node: JsonObject): JsonObject {
    const types = missingTypes(node);
    const [type] = types;
    if (!type) return node;
    if (types.length > 1) return typeHints === "arrays" ? { type: types, ...node } : node;
    // OpenAI's strict mode rejects any keyword next to a `$ref`, so a bare `$ref` is inlined if possible.
    const replacement = isBareRef(node) && leadsToPlainDefinition(node) && inlined(node);
    if (replacement) return onArgument(replacement);
    // Strict modes also reject an open object, and a `type` beside `anyOf`.
    const breaksStrictMode =
      (type === "object" || node.anyOf !== undefined || isBareRef(node)) && suitsStrictMode();
    const siblings = breaksStrictMode ? undefined : requiredSiblings(type, node);
    // `additionalProperties` marks every key as evaluated, also for a subschema that refers to the argument.
    const wouldHideKeys =
      siblings?.additionalProperties && nodes().some((each) => each.unevaluatedProperties !== undefined);
    if (siblings && !wouldHideKeys) return { type, ...siblings, ...node };
    const body = inlined(node);
    return body ? onArgument(body) : node;
  }

  function missingTypes(node: JsonObject): JsonType[] {
    return typeHints === "none" || node.type !== undefined ? [] : (typesOf(node) ?? []);
  }

  /** Inlines the definition, for a `$ref` that cannot have `type` next to it. */
  function inlined(node: JsonObject): JsonObject | undefined {
    const definition = targetOf(node);
    const body = definition?.schema;
    if (!isObject(body) || body === root || constraintsOf(node).length > 1) return undefined;
    const annotations = omit(node, "$ref");
    const wouldHideAnnotation = Object.keys(annotations).some(
      (key) => body[key] !== undefined && !jsonEqual(body[key], node[key]),
    );
    const isCheap =
      (isWholeDocument && referrers().get(definition)?.length === 1) ||
      JSON.stringify(body).length <= MAX_REPEATED_LENGTH;
    return isCheap && !wouldHideAnnotation ? { ...body, ...annotations } : undefined;
  }

  function suitsStrictMode(): boolean {
    const objects = nodes().filter(({ type }) => [type].flat().includes("object"));
    return (
      objects.length > 0 &&
      objects.every((node) => node.additionalProperties === false) &&
      nodes().every((node) => node.oneOf === undefined)
    );
  }
}

/** Keywords that clients need next to a type, and that reject no value. Undefined if they cannot be derived. */
function requiredSiblings(type: JsonType, node: JsonObject): JsonObject | undefined {
  if (type === "array") {
    // Providers reject an array with no `items`, and agents take `items: {}` for strings.
    if (node.items !== undefined) return {};
    if (targetOf(node) || node.unevaluatedItems !== undefined) return undefined;
    const element = elementTypeOf(node);
    return element && element !== "array" ? { items: { type: element } } : undefined;
  }
  // Gemini's converters erase the branches of an object that has no keys and does not say that it is open.
  const looksEmpty = type === "object" && isComposed(node) && Object.keys(propertiesOf(node)).length === 0;
  return looksEmpty && node.additionalProperties === undefined ? { additionalProperties: true } : {};
}

/** The one type of the elements of every array that a node accepts. */
function elementTypeOf(node: JsonObject): JsonType | undefined {
  if (node.prefixItems !== undefined) return undefined;
  if (isSchema(node.items)) return onlyOne(typesOf(node.items) ?? []);
  const branches = [targetOf(node)?.schema ?? node.anyOf ?? node.oneOf ?? node.allOf ?? []].flat();
  return onlyOne(branches.map((branch) => (isObject(branch) ? elementTypeOf(branch) : undefined)));
}

function onlyOne<T>(values: T[]): T | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}
