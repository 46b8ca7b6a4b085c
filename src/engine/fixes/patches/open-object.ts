import { hasAny } from "../../clients/rule.ts";
import { isObject } from "../../json/value.ts";
import { COMBINATORS } from "../../schema/walk.ts";
import { usesKeyword } from "../meaning.ts";
import { type Patch, replaceNode } from "../patch.ts";

export const openObject: Patch = {
  id: "open-object",
  propose(site) {
    const { node, root } = site;
    if (!isObject(node) || node.type !== "object" || !hasAny(node, COMBINATORS)) return undefined;
    if ("additionalProperties" in node || usesKeyword(root, "unevaluatedProperties")) return undefined;
    return {
      title: "Add `additionalProperties: true`",
      effect: "keeps",
      explanation: "It holds already, but some clients take an object without it for an empty one.",
      schema: replaceNode(site, { ...node, additionalProperties: true }),
    };
  },
};
