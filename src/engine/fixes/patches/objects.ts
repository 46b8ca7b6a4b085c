import { type Json, type JsonObject, mapValues, omit } from "../../json/value.ts";
import { declaredTypes, derivedTypes } from "../../schema/types.ts";
import { COMBINATORS, propertiesOf, requiredOf } from "../../schema/walk.ts";
import type { Patch } from "../patch.ts";

export const openObject: Patch = {
  summary: "Adds `additionalProperties: true` to an object that is open by default.",
  effects: ["keeps"],
  propose({ node, keywords }) {
    if (node.type !== "object") return undefined;
    if ("additionalProperties" in node || keywords.has("unevaluatedProperties")) return undefined;
    return {
      title: "Add `additionalProperties: true`",
      explanation: "This is the default, but without it some clients treat the object as closed or empty.",
      node: { ...node, additionalProperties: true },
    };
  },
};

export const openOutput: Patch = {
  summary: "Removes `additionalProperties: false` from an object in the output schema.",
  effects: ["widens"],
  propose({ node, target }) {
    if (target !== "output" || node.additionalProperties !== false) return undefined;
    return {
      title: "Open the object",
      explanation: "A result may then have keys that the schema does not declare.",
      node: omit(node, "additionalProperties"),
    };
  },
};

export const emptyProperties: Patch = {
  summary: "Adds `properties: {}` to an object that has none.",
  effects: ["keeps"],
  propose({ node }) {
    if (node.type !== "object" || "properties" in node) return undefined;
    return {
      title: "Add empty `properties`",
      explanation: "It rules nothing out, but some providers reject an object without it.",
      node: { ...node, properties: {} },
    };
  },
};

/** An object whose keys are all declared in this node. */
function isPlainObject(node: JsonObject): boolean {
  if (!declaredTypes(node)?.includes("object")) return false;
  return ![...COMBINATORS, "$ref", "patternProperties"].some((keyword) => keyword in node);
}

export const closeObject: Patch = {
  summary: "Adds `additionalProperties: false`, for strict mode.",
  effects: ["narrows"],
  propose({ node, pointer }) {
    if (!isPlainObject(node) || node.additionalProperties === false) return undefined;
    if (pointer !== "" && Object.keys(propertiesOf(node)).length === 0)
      return "Strict mode has no maps, so declare this object's keys, or take a list of `{ key, value }` objects.";
    return {
      title: "Close the object",
      explanation: "A key that it does not declare will be rejected.",
      node: { ...node, additionalProperties: false },
    };
  },
};

export const requireAll: Patch = {
  summary: "Requires every key, with null for the optional ones, for strict mode.",
  effects: ["narrows"],
  propose({ node, refs }) {
    if (!isPlainObject(node)) return undefined;
    const required = new Set(requiredOf(node));
    const names = Object.keys(propertiesOf(node));
    if (names.every((name) => required.has(name))) return undefined;
    const properties = mapValues(propertiesOf(node), (property, name): Json => {
      const takesNull = derivedTypes(property, refs)?.includes("null") ?? true;
      return required.has(name) || takesNull ? property : { anyOf: [property, { type: "null" }] };
    });
    return {
      title: "Close the object, and require every key",
      explanation:
        "A key that was optional must now be there, and may be null: the handler has to treat null as absent.",
      node: { ...node, properties, required: names, additionalProperties: false },
    };
  },
};
