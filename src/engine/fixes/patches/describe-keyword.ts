import { codeList } from "../../clients/wording.ts";
import { isObject, type Json, omit } from "../../json/value.ts";
import type { Patch } from "../patch.ts";

/** Moves keywords that a provider rejects into the description, where the model still reads them. */
function describing(keywords: string[], isRejected: (value: Json) => boolean = () => true): Patch {
  return {
    propose({ node, target }) {
      if (!isObject(node) || target !== "input") return undefined;
      const moved = keywords.filter((keyword) => node[keyword] !== undefined && isRejected(node[keyword]));
      if (moved.length === 0) return undefined;
      // A `format` says in a word what its pattern spells out.
      const told = moved.filter((keyword) => keyword !== "pattern" || node.format === undefined);
      const notes = told.map((keyword) => `(${keyword}: ${node[keyword]})`);
      const description = [node.description, ...notes].filter((part) => typeof part === "string").join(" ");
      return {
        title:
          told.length > 0
            ? `Move ${codeList(moved)} into the description`
            : "Publish the `format` without the `pattern`",
        effect: "widens",
        explanation: "The schema no longer holds a call to it, so check the value in the handler.",
        node: { ...omit(node, ...moved), ...(description && { description }) },
      };
    },
  };
}

/** A smaller bound is no burden to a grammar. */
const LARGE = 1000;

export const describePattern = describing(["pattern"]);
export const describeFormat = describing(["format"]);
export const describeBounds = describing(
  ["minLength", "maxLength", "minItems", "maxItems"],
  (bound) => typeof bound === "number" && bound > LARGE,
);
