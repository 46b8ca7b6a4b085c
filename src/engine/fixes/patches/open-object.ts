import { isObject } from "../../json/value.ts";
import type { Patch } from "../patch.ts";

export const openObject: Patch = {
  summary: "Adds `additionalProperties: true` to an object that is open by default.",
  effects: ["keeps"],
  propose(site) {
    const { node } = site;
    if (!isObject(node) || node.type !== "object") return undefined;
    if ("additionalProperties" in node || site.keywords.has("unevaluatedProperties")) return undefined;
    return {
      title: "Add `additionalProperties: true`",
      effect: "keeps",
      explanation: "This is the default, but without it some clients treat the object as closed or empty.",
      node: { ...node, additionalProperties: true },
    };
  },
};

export const emptyProperties: Patch = {
  summary: "Adds `properties: {}` to an object that has none.",
  effects: ["keeps"],
  propose({ node }) {
    if (!isObject(node) || node.type !== "object" || "properties" in node) return undefined;
    return {
      title: "Add empty `properties`",
      effect: "keeps",
      explanation: "It rules nothing out, but some providers reject an object without it.",
      node: { ...node, properties: {} },
    };
  },
};
