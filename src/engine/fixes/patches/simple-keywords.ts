import { BOUNDS } from "../../schema/modernize.ts";
import { derivedTypes } from "../../schema/types.ts";
import { type Patch, replaceKeyword } from "../patch.ts";

export const booleanSchema: Patch = {
  summary: "Writes `true` as `{}`, and `false` as `not: {}`.",
  effects: ["keeps"],
  isForBooleans: true,
  propose: ({ node }) => ({
    title: node.not ? "Write `false` as `not: {}`" : "Write `true` as `{}`",
    explanation: "Both forms mean the same, and more clients can read an object.",
    node,
  }),
};

export const constToEnum: Patch = {
  summary: "Writes `const` as an `enum` of one value.",
  effects: ["keeps"],
  propose({ node, refs }) {
    // Draft-04 has no `const`, so there an `enum` would be a new constraint.
    if (node.const === undefined || "enum" in node || refs.dialect === "draft-04") return undefined;
    return {
      title: "Write `const` as an `enum`",
      explanation: "An `enum` of one value means the same.",
      node: replaceKeyword(node, "const", { enum: [node.const] }),
    };
  },
};

export const inclusiveBounds: Patch = {
  summary: "Writes an integer's exclusive bound as an inclusive one.",
  effects: ["keeps"],
  propose({ node, refs }) {
    if (refs.dialect === "draft-04") return undefined;
    if (derivedTypes(node, refs)?.includes("number") ?? true) return undefined;
    let result = node;
    for (const [inclusive, exclusive] of BOUNDS) {
      const bound = node[exclusive];
      if (typeof bound === "number" && Number.isSafeInteger(bound) && !(inclusive in node))
        result = replaceKeyword(result, exclusive, {
          [inclusive]: bound + (inclusive === "minimum" ? 1 : -1),
        });
    }
    if (result === node) return undefined;
    return {
      title: "Write the exclusive bound as an inclusive one",
      explanation: "For integers the inclusive bound is equivalent, and more clients pass it on.",
      node: result,
    };
  },
};
