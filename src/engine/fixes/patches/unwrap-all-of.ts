import { isObject, omit } from "../../json/value.ts";
import { KEYWORDS } from "../../schema/keywords.ts";
import { bearingKeywords, type Patch, replaceKeyword } from "../patch.ts";

export const unwrapAllOf: Patch = {
  propose({ node }) {
    if (!isObject(node) || !Array.isArray(node.allOf) || bearingKeywords(node).length > 1) return undefined;
    const [only, another] = node.allOf;
    if (!isObject(only) || another !== undefined) return undefined;
    // An address would come to mean another schema, and older drafts ignore one beside a `$ref`.
    if (
      [...Object.keys(node), ...Object.keys(only)].some(
        (keyword) => KEYWORDS.get(keyword)?.role === "address",
      )
    )
      return undefined;
    return {
      title: "Take the one schema out of its `allOf`",
      effect: "keeps",
      explanation: "An `allOf` of one schema says what that schema says.",
      node: replaceKeyword(node, "allOf", omit(only, ...Object.keys(omit(node, "allOf")))),
    };
  },
};
