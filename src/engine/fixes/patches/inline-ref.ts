import { isObject } from "../../json/value.ts";
import { code } from "../../text.ts";
import { inlined } from "../inline.ts";
import type { Patch } from "../patch.ts";

export const inlineRef: Patch = {
  summary: "Writes a definition in place of its `$ref`, unless it is recursive or has over 1,000 subschemas.",
  effects: ["keeps"],
  propose(site) {
    const { node, refs } = site;
    if (!isObject(node) || typeof node.$ref !== "string") return undefined;
    const content = inlined(node, refs);
    if (typeof content === "string") return content;
    return {
      title: `Inline ${code(node.$ref)}`,
      effect: "keeps",
      explanation: "The definition is written in place, so no client has to follow a `$ref`.",
      node: content,
      keepsRefTargets: true,
    };
  },
};
