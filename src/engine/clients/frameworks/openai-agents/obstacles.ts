import { joinPointer, valueAt } from "../../../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../../../json/value.ts";
import { isSchema } from "../../../schema/walk.ts";
import { code } from "../../../text.ts";
import { hasNoProperties, hasType, optionalNames, pointerOfRef } from "../../keywords.ts";
import { keywordSet, listOf } from "../../rule.ts";

/** What keeps a schema from being made strict. */
export interface Obstacle {
  pointer: string;
  /** The rest of a sentence about the subschema. */
  problem: string;
  /** The keywords that strict mode does not allow there. */
  keywords?: string[];
}

type Problem = Omit<Obstacle, "pointer">;

const UNSUPPORTED = keywordSet(
  "oneOf allOf not if then else prefixItems additionalItems contains minContains maxContains unevaluatedItems " +
    "patternProperties propertyNames unevaluatedProperties dependencies dependentRequired dependentSchemas " +
    "contentSchema $dynamicRef $recursiveRef",
);
const MAY_STAND_BESIDE = keywordSet(
  "$ref $id $anchor $schema $comment $defs definitions title description default examples deprecated readOnly writeOnly",
);

export function targetOf(root: JsonObject, { $ref }: JsonObject): Json | undefined {
  const pointer = pointerOfRef($ref);
  return pointer === undefined ? undefined : valueAt(root, pointer);
}

/** The `properties` of a node, unless its `type` rules out an object. */
export function membersOf(node: JsonObject): JsonObject | undefined {
  const isObjectSchema = node.type === undefined || hasType(node, "object");
  return isObjectSchema && isObject(node.properties) ? node.properties : undefined;
}

/** Whether a schema accepts null. Undefined if its `$ref`s form a cycle or it is malformed. */
export function takesNull(
  root: JsonObject,
  node: Json | undefined,
  followed: Json[] = [],
): boolean | undefined {
  if (!isObject(node)) return typeof node === "boolean" ? node : undefined;
  if (node.type !== undefined && !hasType(node, "null")) return false;
  if (node.enum !== undefined && !listOf(node.enum).includes(null)) return false;
  if ((node.const ?? null) !== null) return false;
  if (node.$ref !== undefined) {
    if (followed.includes(node.$ref)) return undefined;
    const verdict = takesNull(root, targetOf(root, node), [...followed, node.$ref]);
    if (verdict !== true) return verdict;
  }
  if (node.anyOf === undefined) return node.type !== undefined || !isObject(node.properties);
  const verdicts = listOf(node.anyOf).map((branch) => takesNull(root, branch, followed));
  return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
}

/** The optional properties that strict mode makes nullable. Their nulls are removed from calls again. */
export function paddedNames(root: JsonObject, node: JsonObject): string[] {
  const members = membersOf(node);
  return members ? optionalNames(node).filter((name) => takesNull(root, members[name]) === false) : [];
}

function needsPadding(root: JsonObject, node: Json | undefined, seen: Set<Json>): boolean {
  if (!isObject(node) || seen.has(node)) return false;
  seen.add(node);
  const below = (child: Json | undefined): boolean => needsPadding(root, child, seen);
  if (node.$ref !== undefined) return below(targetOf(root, node));
  if (Array.isArray(node.anyOf)) return node.anyOf.some(below);
  return (
    paddedNames(root, node).length > 0 ||
    [...Object.values(membersOf(node) ?? {}), node.items ?? true].flat().some(below)
  );
}

/** A problem that prevents strict mode anywhere in the schema. */
function keywordProblem(root: JsonObject, node: JsonObject): Problem | undefined {
  const keyword = Object.keys(node).find((key) => UNSUPPORTED.has(key) || (key === "$id" && node !== root));
  if (keyword) return { problem: `has ${code(keyword)}`, keywords: [keyword] };
  if (node.$ref !== undefined && targetOf(root, node) === undefined)
    return { problem: "has a `$ref` that it cannot follow" };
  return node.anyOf !== undefined && listOf(node.anyOf).length === 0
    ? { problem: "has no branches" }
    : undefined;
}

/** A problem that prevents strict mode only in the subschemas that the SDK rewrites. */
function shapeProblem(root: JsonObject, node: JsonObject): Problem | undefined {
  const lead = ["$ref", "anyOf"].find((keyword) => keyword in node);
  const sibling = lead && Object.keys(node).find((key) => key !== lead && !MAY_STAND_BESIDE.has(key));
  if (lead && sibling) return { problem: `has ${code(sibling)} beside ${code(lead)}`, keywords: [sibling] };
  if (listOf(node.anyOf).some((branch) => needsPadding(root, branch, new Set())))
    return { problem: "has a branch with optional properties" };
  const { additionalProperties: others } = node;
  const isOpen = hasType(node, "object")
    ? others !== undefined || hasNoProperties(node)
    : node.type === undefined && (others !== undefined || isObject(node.properties));
  if (isOpen && others !== false) return { problem: "is an open object" };
  const members = membersOf(node);
  const unclear = members && optionalNames(node).find((name) => takesNull(root, members[name]) === undefined);
  return unclear === undefined ? undefined : { problem: `does not show whether ${code(unclear)} takes null` };
}

/** The first thing that the SDK will not make strict, if there is one. */
export function obstacleIn(root: JsonObject): Obstacle | undefined {
  const seen = { rewritten: new Set<Json>(), kept: new Set<Json>() };
  const pending: [node: Json, pointer: string, fate: keyof typeof seen][] = [[root, "", "rewritten"]];
  for (const [node, pointer, fate] of pending) {
    if (!isSchema(node)) return { pointer, problem: "holds something that is not a schema" };
    if (!isObject(node) || seen[fate].has(node)) continue;
    seen[fate].add(node);
    const found = keywordProblem(root, node) ?? (fate === "rewritten" ? shapeProblem(root, node) : undefined);
    if (found) return { pointer, ...found };

    const addEach = (keyword: string, below = fate): void => {
      const children = node[keyword];
      if (typeof children !== "object" || children === null) return;
      for (const [key, child] of Object.entries(children))
        pending.push([child, joinPointer(pointer, keyword, key), below]);
    };
    if (node.$ref !== undefined)
      pending.push([targetOf(root, node) ?? null, pointerOfRef(node.$ref) ?? "", fate]);
    addEach("properties", membersOf(node) ? fate : "kept");
    for (const keyword of ["anyOf", "$defs", "definitions"]) addEach(keyword);
    if (Array.isArray(node.items)) addEach("items");
    else if (node.items !== undefined) pending.push([node.items, `${pointer}/items`, fate]);
    if (node.additionalProperties !== undefined)
      pending.push([node.additionalProperties, `${pointer}/additionalProperties`, "kept"]);
  }
  return undefined;
}
