import { isObject, type Json, type JsonObject, omit } from "../../json/value.ts";
import { isConstraint, KEYWORDS } from "../../schema/keywords.ts";
import { codeList } from "../../text.ts";
import type { Patch, Site } from "../patch.ts";

/** Appends notes in parentheses to a node's description. */
export function withNotes(node: JsonObject, notes: string[]): JsonObject {
  if (notes.length === 0) return node;
  const parts = [node.description, ...notes.map((note) => `(${note})`)];
  return { ...node, description: parts.filter((part) => typeof part === "string").join(" ") };
}

/** Moves keywords that a provider rejects into the description, where the model still reads them. */
function moveToDescription(
  what: string,
  isRejected: (keyword: string, value: Json, site: Site) => boolean,
): Patch {
  return {
    summary: `Moves ${what} into the description.`,
    effects: ["widens"],
    propose(site) {
      const { node, target } = site;
      if (target !== "input") return undefined;
      const moved = Object.entries(node).filter(([keyword, value]) => isRejected(keyword, value, site));
      const names = moved.map(([keyword]) => keyword);
      if (moved.length === 0) return undefined;
      // A `format` already describes its pattern.
      const isDescribed = names.join() === "pattern" && node.format !== undefined;
      const notes = moved.map(([keyword, whole]) => {
        // A discriminator's `mapping` names definitions, which other fixes remove.
        const value = (keyword === "discriminator" && isObject(whole) && whole.propertyName) || whole;
        return `${keyword}: ${typeof value === "string" ? value : JSON.stringify(value)}`;
      });
      return {
        title: isDescribed
          ? "Publish the `format` without the `pattern`"
          : `Move ${codeList(names)} into the description`,
        explanation: names.some((keyword) => isConstraint(keyword) || keyword === "format")
          ? "The schema no longer enforces it, so check the value in the handler."
          : "A program that reads the keyword no longer finds it.",
        node: withNotes(omit(node, ...names), isDescribed ? [] : notes),
      };
    },
  };
}

/** Length limits above this are moved to the description. Providers can compile smaller ones into a grammar. */
const LARGE = 1000;

export const describePattern = moveToDescription("a `pattern`", (keyword) => keyword === "pattern");
export const describeFormat = moveToDescription("a `format`", (keyword) => keyword === "format");
export const describeBounds = moveToDescription(
  "a length limit above 1,000",
  (keyword, bound) => /^m(in|ax)(Length|Items)$/.test(keyword) && typeof bound === "number" && bound > LARGE,
);
export const describeRejected = moveToDescription(
  "the keywords that a client rejects, unless they hold subschemas,",
  (keyword, value, { rejected }) =>
    rejected.includes(keyword) &&
    !keyword.startsWith("$") &&
    !(KEYWORDS.get(keyword)?.holds && typeof value === "object"),
);
