import { isObject } from "../../json/value.ts";
import { code } from "../../text.ts";
import { withoutOrphans } from "../definitions.ts";
import { inlined } from "../inline.ts";
import { type Patch, replaceNode } from "../patch.ts";

export const inlineRef: Patch = {
  id: "inline-ref",
  propose(site) {
    const { node, refs, root } = site;
    if (!isObject(node) || typeof node.$ref !== "string") return undefined;
    const content = inlined(node, refs);
    if (typeof content === "string") return content;
    return {
      title: `Inline ${code(node.$ref)}`,
      effect: "keeps",
      explanation: "The definition is written in place, so no client has to follow a `$ref`.",
      schema: withoutOrphans(root, replaceNode(site, content)),
      respellsOnly: true,
    };
  },
};
