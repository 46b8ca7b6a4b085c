import { isObject, type JsonObject, jsonTypeOf, omit } from "../../json/value.ts";
import { allowsType, declaredTypes } from "../../schema/types.ts";
import { appliesTo, pick } from "../meaning.ts";
import { type Patch, replaceKeyword, replaceNode } from "../patch.ts";

export const typesToUnion: Patch = {
  id: "types-to-union",
  propose(site) {
    const { node } = site;
    const types = declaredTypes(node);
    if (!isObject(node) || !types || !Array.isArray(node.type) || "anyOf" in node || "$ref" in node)
      return undefined;
    const isMoved = (keyword: string, type: string): boolean =>
      appliesTo(keyword, type) ||
      (keyword === "format" && type === (types.includes("string") ? "string" : types[0]));
    const anyOf = types.flatMap((type): JsonObject[] => {
      const branch = { type, ...structuredClone(pick(node, (keyword) => isMoved(keyword, type))) };
      if (!Array.isArray(node.enum)) return [branch];
      const choices = node.enum.filter((value) => allowsType([type], jsonTypeOf(value)));
      return choices.length === 0 ? [] : [type === "null" ? branch : { ...branch, enum: choices }];
    });
    const [first] = anyOf;
    if (!first) return undefined;
    const rest = pick(
      omit(node, "enum", "nullable"),
      (keyword) => !types.some((type) => isMoved(keyword, type)),
    );
    return {
      title: "Write the list of types as an `anyOf`",
      effect: "keeps",
      explanation: "Each type gets a branch with the keywords that bear on it.",
      schema: replaceNode(site, replaceKeyword(rest, "type", anyOf.length === 1 ? first : { anyOf })),
    };
  },
};

export const nullableToTypes: Patch = {
  id: "nullable-to-types",
  propose(site) {
    const { node } = site;
    const type = declaredTypes(node);
    if (!isObject(node) || !type || node.nullable !== true) return undefined;
    return {
      title: "Write `nullable` as a list of types",
      effect: "keeps",
      explanation: "`nullable` comes from OpenAPI 3.0, and this is how JSON Schema says the same.",
      schema: replaceNode(site, { ...omit(node, "nullable"), type }),
    };
  },
};
