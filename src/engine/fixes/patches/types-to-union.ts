import { filterKeys, isObject, type Json, type JsonObject, jsonTypeOf, omit } from "../../json/value.ts";
import { KEYWORDS, TYPED_KEYWORDS } from "../../schema/keywords.ts";
import { allowsType, declaredTypes } from "../../schema/types.ts";
import { type Patch, replaceKeyword } from "../patch.ts";

/** Whether a keyword applies only to values of this type. */
export function appliesTo(keyword: string, type: string): boolean {
  return TYPED_KEYWORDS.has(keyword) && KEYWORDS.get(keyword)?.on === (type === "integer" ? "number" : type);
}

export const typesToUnion: Patch = {
  summary: "Writes a list of types as an `anyOf`.",
  effects: ["keeps"],
  propose({ node }) {
    const types = declaredTypes(node);
    if (!types || !Array.isArray(node.type) || "anyOf" in node || "$ref" in node) return undefined;
    const isMoved = (keyword: string, type: string): boolean =>
      appliesTo(keyword, type) ||
      (keyword === "format" && type === (types.includes("string") ? "string" : types[0]));
    const anyOf = types.flatMap((type): JsonObject[] => {
      const branch = { type, ...structuredClone(filterKeys(node, (keyword) => isMoved(keyword, type))) };
      if (!Array.isArray(node.enum)) return [branch];
      const values = node.enum.filter((value) => allowsType([type], jsonTypeOf(value)));
      return values.length === 0 ? [] : [type === "null" ? branch : { ...branch, enum: values }];
    });
    const [first] = anyOf;
    if (!first) return undefined;
    const rest = filterKeys(
      omit(node, "enum", "nullable"),
      (keyword) => !types.some((type) => isMoved(keyword, type)),
    );
    return {
      title: "Write the list of types as an `anyOf`",
      explanation: "Each type gets a branch with the keywords that apply to it.",
      node: replaceKeyword(rest, "type", anyOf.length === 1 ? first : { anyOf }),
    };
  },
};

export const typeIntoBranches: Patch = {
  summary: "Moves a `type` that is next to a union into its branches.",
  effects: ["keeps"],
  propose({ node, pointer }) {
    const types = declaredTypes(node);
    if (!types || !Array.isArray(node.anyOf) || pointer === "" || "nullable" in node) return undefined;
    const fits = (branch: Json): branch is JsonObject =>
      isObject(branch) &&
      !("$ref" in branch) &&
      (declaredTypes(branch)?.every((type) => allowsType(types, type)) ?? !("nullable" in branch));
    if (!node.anyOf.every(fits)) return undefined;
    const anyOf = node.anyOf.map((branch) =>
      declaredTypes(branch) ? branch : { type: node.type as Json, ...omit(branch, "type") },
    );
    return {
      title: "Move `type` into the branches",
      explanation: "Every branch then names its own type, and nothing is repeated.",
      node: { ...omit(node, "type"), anyOf },
    };
  },
};
