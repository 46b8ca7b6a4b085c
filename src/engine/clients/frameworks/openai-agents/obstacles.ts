import { joinPointer, valueAt } from "../../../json/pointer.ts";
import { isObject, type Json, type JsonObject, listOf } from "../../../json/value.ts";
import { isSchema } from "../../../schema/walk.ts";
import { code } from "../../../text.ts";
import { hasNoProperties, hasType, keywordSet, optionalNames, pointerOfRef } from "../../keywords.ts";

/** What keeps a schema from being made strict. */
interface Obstacle {
  pointer: string;
  /** What is wrong with the subschema, as the end of a sentence: "is an open object". */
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
const ALLOWED_SIBLINGS = keywordSet(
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
function acceptsNull(root: JsonObject, node: Json | undefined, followed: Json[] = []): boolean | undefined {
  if (!isObject(node)) return typeof node === "boolean" ? node : undefined;
  if (node.type !== undefined && !hasType(node, "null")) return false;
  if (node.enum !== undefined && !listOf(node.enum).includes(null)) return false;
  if ((node.const ?? null) !== null) return false;
  if (node.$ref !== undefined) {
    if (followed.includes(node.$ref)) return undefined;
    const verdict = acceptsNull(root, targetOf(root, node), [...followed, node.$ref]);
    if (verdict !== true) return verdict;
  }
  if (node.anyOf === undefined) return node.type !== undefined || !isObject(node.properties);
  const verdicts = listOf(node.anyOf).map((branch) => acceptsNull(root, branch, followed));
  return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
}

/** The optional properties that strict mode makes nullable. Their nulls are removed from calls again. */
export function namesMadeNullable(root: JsonObject, node: JsonObject): string[] {
  const members = membersOf(node);
  return members ? optionalNames(node).filter((name) => acceptsNull(root, members[name]) === false) : [];
}

function needsNullable(root: JsonObject, node: Json | undefined, seen: Set<Json>): boolean {
  if (!isObject(node) || seen.has(node)) return false;
  seen.add(node);
  const below = (child: Json | undefined): boolean => needsNullable(root, child, seen);
  if (node.$ref !== undefined) return below(targetOf(root, node));
  if (Array.isArray(node.anyOf)) return node.anyOf.some(below);
  return (
    namesMadeNullable(root, node).length > 0 ||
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
  const main = ["$ref", "anyOf"].find((keyword) => keyword in node);
  const sibling = main && Object.keys(node).find((key) => key !== main && !ALLOWED_SIBLINGS.has(key));
  if (main && sibling) return { problem: `has ${code(sibling)} beside ${code(main)}`, keywords: [sibling] };
  if (listOf(node.anyOf).some((branch) => needsNullable(root, branch, new Set())))
    return { problem: "has a branch with optional properties" };
  const { additionalProperties: others } = node;
  const isOpen = hasType(node, "object")
    ? others !== undefined || hasNoProperties(node)
    : node.type === undefined && (others !== undefined || isObject(node.properties));
  if (isOpen && others !== false) return { problem: "is an open object" };
  const members = membersOf(node);
  const unclear =
    members && optionalNames(node).find((name) => acceptsNull(root, members[name]) === undefined);
  return unclear === undefined ? undefined : { problem: `does not show whether ${code(unclear)} takes null` };
}

/** The first reason why the OpenAI Agents SDK cannot convert a schema to strict mode, if there is one. */
export function obstacleIn(root: JsonObject): Obstacle | undefined {
  const seen = { rewritten: new Set<Json>(), kept: new Set<Json>() };
  const pending: [node: Json, pointer: string, treatment: keyof typeof seen][] = [[root, "", "rewritten"]];
  for (const [node, pointer, treatment] of pending) {
    if (!isSchema(node)) return { pointer, problem: "holds something that is not a schema" };
    if (!isObject(node) || seen[treatment].has(node)) continue;
    seen[treatment].add(node);
    const found =
      keywordProblem(root, node) ?? (treatment === "rewritten" ? shapeProblem(root, node) : undefined);
    if (found) return { pointer, ...found };

    const addEach = (keyword: string, below = treatment): void => {
      const children = node[keyword];
      if (typeof children !== "object" || children === null) return;
      for (const [key, child] of Object.entries(children))
        pending.push([child, joinPointer(pointer, keyword, key), below]);
    };
    if (node.$ref !== undefined)
      pending.push([targetOf(root, node) ?? null, pointerOfRef(node.$ref) ?? "", treatment]);
    addEach("properties", membersOf(node) ? treatment : "kept");
    for (const keyword of ["anyOf", "$defs", "definitions"]) addEach(keyword);
    if (Array.isArray(node.items)) addEach("items");
    else if (node.items !== undefined) pending.push([node.items, `${pointer}/items`, treatment]);
    if (node.additionalProperties !== undefined)
      pending.push([node.additionalProperties, `${pointer}/additionalProperties`, "kept"]);
  }
  return undefined;
}
