import { isObject, omit } from "../../json/value.ts";
import { KEYWORDS } from "../../schema/keywords.ts";
import { constraintKeywords, type Patch, replaceKeyword } from "../patch.ts";

export const unwrapAllOf: Patch = {
  summary: "Unwraps an `allOf` of one schema.",
  effects: ["keeps"],
  propose({ node }) {
    if (!isObject(node) || !Array.isArray(node.allOf) || constraintKeywords(node).length > 1)
      return undefined;
    const [only, another] = node.allOf;
    if (!isObject(only) || another !== undefined) return undefined;
    // An `$id` or anchor would then name a different schema, and older drafts ignore one next to a `$ref`.
    if (
      [...Object.keys(node), ...Object.keys(only)].some(
        (keyword) => KEYWORDS.get(keyword)?.role === "address",
      )
    )
      return undefined;
    return {
      title: "Take the one schema out of its `allOf`",
      effect: "keeps",
      explanation: "An `allOf` of one schema is equivalent to that schema.",
      node: replaceKeyword(node, "allOf", omit(only, ...Object.keys(omit(node, "allOf")))),
    };
  },
};
