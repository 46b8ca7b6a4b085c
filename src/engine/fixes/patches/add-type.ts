import { type Json, type JsonObject, type JsonType, jsonTypeOf } from "../../json/value.ts";
import { KEYWORDS } from "../../schema/keywords.ts";
import { derivedTypes } from "../../schema/types.ts";
import { codeList } from "../../text.ts";
import type { Patch, Site } from "../patch.ts";

function withTypes(site: Site, node: JsonObject, types: JsonType[]): JsonObject {
  // Some clients reject an array with no `items`, even where a branch has them.
  const needsItems = types.includes("array") && !("items" in node) && !site.keywords.has("unevaluatedItems");
  const type = types.length === 1 ? (types[0] as Json) : types;
  return { type, ...node, ...(needsItems && { items: {} }) };
}

/** The likely types, judging by the keywords, the default and the examples. */
function likelyTypes(node: JsonObject): JsonType[] {
  const implied = Object.keys(node).flatMap((keyword) => KEYWORDS.get(keyword)?.on ?? []);
  const values = [node.default ?? null, ...(Array.isArray(node.examples) ? node.examples : [])];
  const shown = values.filter((value) => value !== null).map(jsonTypeOf);
  const types = [...new Set([...implied, ...shown.map((type) => (type === "integer" ? "number" : type))])];
  return types.length > 0 && node.default === null ? [...types, "null"] : types;
}

export const addType: Patch = {
  summary:
    "Adds the `type` that follows from a union, `$ref`, `enum` or `const`. It narrows if the type is guessed from other keywords or examples.",
  effects: ["keeps", "narrows"],
  propose(site) {
    const { node, pointer, refs, target } = site;
    if (node.type !== undefined) return undefined;
    const isCall = pointer === "" && target === "input";
    const derived: JsonType[] | undefined = isCall ? ["object"] : derivedTypes(node, refs);
    if (derived?.length === 0) return undefined;
    if (derived) {
      return {
        title: `Add the type ${codeList(derived)}`,
        effect: "keeps",
        explanation: isCall
          ? "A call's arguments are always an object."
          : "The schema already allows no other type.",
        node: withTypes(site, node, derived),
      };
    }
    const likely = likelyTypes(node);
    if (likely.length === 0)
      return "Nothing in the schema implies a type, so choose one, and give an array its `items`. Some clients reject a list of types, so for several, use one argument for each, or take a string of JSON text.";
    return {
      title: `Add the type ${codeList(likely)}`,
      effect: "narrows",
      explanation:
        "Its keywords or examples suggest this type, but until now values of every other type passed too.",
      node: withTypes(site, node, likely),
    };
  },
};
