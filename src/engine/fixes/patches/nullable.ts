import { isObject, type Json, type JsonObject, omit } from "../../json/value.ts";
import { declaredTypes } from "../../schema/types.ts";
import { constraintKeywords, type Patch, unwrapBranch } from "../patch.ts";

export const nullableToTypes: Patch = {
  summary: "Writes OpenAPI's `nullable` as a null type.",
  effects: ["keeps"],
  propose({ node }) {
    const type = declaredTypes(node);
    if (!type || node.nullable !== true) return undefined;
    return {
      title: "Write `nullable` as a list of types",
      explanation: "`nullable` comes from OpenAPI 3.0, and this is how JSON Schema says the same.",
      node: { ...omit(node, "nullable"), type },
    };
  },
};

/** The one schema that a node allows besides null, from a list of types or an `anyOf`. */
function withoutNull(node: JsonObject): JsonObject | undefined {
  if (Array.isArray(node.type)) {
    const [type, another] = node.type.filter((name) => name !== "null");
    return node.type.includes("null") && type && !another ? { ...node, type } : undefined;
  }
  if (Array.isArray(node.enum) && node.enum.includes(null) && node.enum.length > 1) return node;
  if (!Array.isArray(node.anyOf) || node.anyOf.length !== 2 || constraintKeywords(node).length > 1)
    return undefined;
  const isNull = (branch: Json): boolean =>
    isObject(branch) && branch.type === "null" && constraintKeywords(branch).length === 1;
  const [other, another] = node.anyOf.filter((branch) => !isNull(branch));
  if (!isObject(other) || another !== undefined) return undefined;
  return unwrapBranch(node, "anyOf", other);
}

/** Rewrites `type: [T, "null"]` as `nullable: true`. Only for Gemini's format: JSON Schema ignores `nullable`. */
export const typesToNullable: Patch = {
  summary: "Writes a null type as `nullable`, only in a Gemini list.",
  effects: ["keeps"],
  propose({ node, writtenFor }) {
    const rest = writtenFor === "gemini" ? withoutNull(node) : undefined;
    const typeAlone =
      rest && ["enum", "const", "$ref", "anyOf", "oneOf", "allOf", "not"].every((key) => !(key in rest));
    if (!typeAlone || typeof rest.type !== "string") return undefined;
    return {
      title: "Write the null type as `nullable`",
      explanation: "This is how Gemini's `parameters` say the same.",
      node: { ...rest, nullable: true },
    };
  },
};

export const dropNull: Patch = {
  summary: "Takes null out of a value's types or its `enum`.",
  effects: ["narrows"],
  propose({ node, target }) {
    const rest = target === "input" ? withoutNull(node) : undefined;
    if (!rest) return undefined;
    const plain = rest.default === null ? omit(rest, "default") : rest;
    return {
      title: "Take null out",
      explanation: "A model then leaves an optional value out, and a call that has null for it is rejected.",
      node: Array.isArray(plain.enum)
        ? { ...plain, enum: plain.enum.filter((value) => value !== null) }
        : plain,
    };
  },
};
