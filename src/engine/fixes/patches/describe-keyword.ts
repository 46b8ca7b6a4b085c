import { codeList } from "../../clients/wording.ts";
import { isObject, type Json, omit } from "../../json/value.ts";
import type { Patch } from "../patch.ts";

/** Moves keywords that a provider rejects into the description, where the model still reads them. */
function moveToDescription(
  what: string,
  keywords: string[],
  isRejected: (value: Json) => boolean = () => true,
): Patch {
  return {
    summary: `Moves ${what} into the description.`,
    effects: ["widens"],
    propose({ node, target }) {
      if (!isObject(node) || target !== "input") return undefined;
      const moved = keywords.filter((keyword) => node[keyword] !== undefined && isRejected(node[keyword]));
      if (moved.length === 0) return undefined;
      // A `format` already describes its pattern.
      const described = moved.filter((keyword) => keyword !== "pattern" || node.format === undefined);
      const notes = described.map((keyword) => `(${keyword}: ${node[keyword]})`);
      const description = [node.description, ...notes].filter((part) => typeof part === "string").join(" ");
      return {
        title:
          described.length > 0
            ? `Move ${codeList(moved)} into the description`
            : "Publish the `format` without the `pattern`",
        effect: "widens",
        explanation: "The schema no longer enforces it, so check the value in the handler.",
        node: { ...omit(node, ...moved), ...(description && { description }) },
      };
    },
  };
}

/** Length limits above this are moved to the description. Providers can compile smaller ones into a grammar. */
const LARGE = 1000;

export const describePattern = moveToDescription("a `pattern`", ["pattern"]);
export const describeFormat = moveToDescription("a `format`", ["format"]);
export const describeBounds = moveToDescription(
  "a length limit above 1,000",
  ["minLength", "maxLength", "minItems", "maxItems"],
  (bound) => typeof bound === "number" && bound > LARGE,
);
