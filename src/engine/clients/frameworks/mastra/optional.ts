import {
  canonicalJson,
  filterKeys,
  isObject,
  type Json,
  type JsonObject,
  jsonEqual,
  listOf,
  omit,
} from "../../../json/value.ts";
import { hasAny, isNullBranch } from "../../keywords.ts";

const NULL = { type: "null" };
const CONDITIONS = ["oneOf", "not", "if", "then", "else"];
const FOR_ANY_TYPE = ["const", "enum", ...CONDITIONS];
const FOR_OBJECTS = ["properties", "required", "additionalProperties", "x-optional"];
const FOR_NUMBERS = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"];
const NUMBER_FORMATS: readonly (Json | undefined)[] = ["int32", "int64", "float", "double"];
const UNORDERED = ["required", "type", "enum", "allOf", "anyOf", "oneOf"];

const isNumeric = (type: Json): boolean => type === "number" || type === "integer";
const structureOf = (type: Json): string[] =>
  type === "object" ? FOR_OBJECTS : type === "array" ? ["items"] : [];

function pick(node: JsonObject, keywords: string[]): JsonObject {
  return filterKeys(node, (keyword) => keywords.includes(keyword));
}

function isSameValue(keyword: string, a: Json | undefined, b: Json): boolean {
  const sorted = (list: Json[]): Json[] => list.map(canonicalJson).sort();
  return UNORDERED.includes(keyword) && Array.isArray(a) && Array.isArray(b)
    ? jsonEqual(sorted(a), sorted(b))
    : jsonEqual(a, b);
}

/** True for an `anyOf` of null and one branch that adds nothing to its parent. */
function repeatsParent(node: JsonObject): boolean {
  const branches = listOf(node.anyOf);
  const [other, ...more] = branches.filter((branch) => !isNullBranch(branch));
  return (
    branches.length === 2 &&
    more.length === 0 &&
    isObject(other) &&
    other.type === node.type &&
    Object.entries(other).every(([keyword, value]) => isSameValue(keyword, node[keyword], value))
  );
}

function withOneType(node: JsonObject, type: Json): JsonObject {
  const own = repeatsParent(node) ? omit(node, "anyOf") : node;
  const structure = structureOf(type);
  const moved = ["type", "anyOf", ...FOR_ANY_TYPE, ...structure];
  if (structure.length > 0) return { ...omit(own, ...moved), anyOf: [pick(own, moved), NULL] };
  // For a scalar type, the branch repeats all the keywords of its parent.
  const alsoMoved = isNumeric(type) ? ["format", ...FOR_NUMBERS] : [];
  return { ...omit(own, ...moved, ...alsoMoved), anyOf: [own, NULL] };
}

/** The `enum` that stays on the parent of the new branches, with null added. */
function choicesWithNull({ const: only, enum: choices }: JsonObject): Json[] | undefined {
  if (only !== undefined)
    return !choices || listOf(choices).some((choice) => jsonEqual(choice, only)) ? [only, null] : [null];
  if (!Array.isArray(choices)) return undefined;
  return choices.includes(null) ? choices : [...choices, null];
}

function withTypeList(node: JsonObject, types: Json[]): JsonObject {
  const isTextFormat = types.includes("string") && !NUMBER_FORMATS.includes(node.format);
  const branchFor = (type: Json): JsonObject => {
    if (type === "null") return NULL;
    const keywords = ["anyOf", ...CONDITIONS, ...(isNumeric(type) ? FOR_NUMBERS : structureOf(type))];
    if (isTextFormat ? type === "string" : isNumeric(type)) keywords.push("format");
    return { type, ...pick(node, keywords) };
  };
  const moved = types.some(isNumeric) ? ["format", ...FOR_NUMBERS] : [];
  const choices = choicesWithNull(node);
  return {
    ...omit(node, "type", "const", "items", ...CONDITIONS, ...FOR_OBJECTS, ...moved),
    ...(choices && { enum: choices }),
    anyOf: (types.includes("null") ? types : [...types, "null"]).map(branchFor),
  };
}

/** An optional property as Mastra writes it for OpenAI: an `anyOf` with a branch for null. */
export function orNull(node: Json): Json {
  if (!isObject(node) || node.type === "null") return node;
  const { type, anyOf } = node;
  if (type !== undefined) return Array.isArray(type) ? withTypeList(node, type) : withOneType(node, type);
  if (!Array.isArray(anyOf) || anyOf.some(isNullBranch)) return node;
  if (!hasAny(node, FOR_ANY_TYPE)) return { ...node, anyOf: [...anyOf, NULL] };
  return { ...omit(node, ...FOR_ANY_TYPE), anyOf: [pick(node, ["anyOf", ...FOR_ANY_TYPE]), NULL] };
}
