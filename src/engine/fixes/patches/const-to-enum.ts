import { isObject } from "../../json/value.ts";
import { type Patch, replaceKeyword } from "../patch.ts";

export const constToEnum: Patch = {
  summary: "Writes `const` as an `enum` of one value.",
  effects: ["keeps"],
  propose(site) {
    const { node, refs } = site;
    // Draft-04 has no `const`, so there an `enum` would be a new constraint.
    if (!isObject(node) || node.const === undefined || "enum" in node || refs.dialect === "draft-04")
      return undefined;
    return {
      title: "Write `const` as an `enum`",
      effect: "keeps",
      explanation: "An `enum` of one value means the same.",
      node: replaceKeyword(node, "const", { enum: [node.const] }),
    };
  },
};
