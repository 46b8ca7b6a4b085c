import { isObject } from "../../json/value.ts";
import { derivedTypes } from "../../schema/types.ts";
import { type Patch, replaceKeyword } from "../patch.ts";

const BOUNDS = [
  ["exclusiveMinimum", "minimum", 1],
  ["exclusiveMaximum", "maximum", -1],
] as const;

export const inclusiveBounds: Patch = {
  summary: "Writes an integer's exclusive bound as an inclusive one.",
  effects: ["keeps"],
  propose({ node, refs }) {
    if (!isObject(node) || refs.dialect === "draft-04") return undefined;
    if (derivedTypes(node, refs)?.includes("number") ?? true) return undefined;
    let result = node;
    for (const [exclusive, inclusive, step] of BOUNDS) {
      const bound = node[exclusive];
      if (typeof bound === "number" && Number.isSafeInteger(bound) && !(inclusive in node))
        result = replaceKeyword(result, exclusive, { [inclusive]: bound + step });
    }
    if (result === node) return undefined;
    return {
      title: "Write the exclusive bound as an inclusive one",
      effect: "keeps",
      explanation: "For integers the inclusive bound is equivalent, and more clients pass it on.",
      node: result,
    };
  },
};
