import { largeNumbers } from "../../json/digits.ts";
import { canonicalJson, isObject, type Json, omit } from "../../json/value.ts";
import { mapSubschemas } from "../../schema/walk.ts";
import { constraintKeywords, type Patch, pick, replaceKeyword } from "../patch.ts";

function withoutAnnotations(schema: Json): Json {
  if (!isObject(schema)) return schema;
  const constraints = constraintKeywords(schema);
  return mapSubschemas(
    pick(schema, (keyword) => constraints.includes(keyword)),
    withoutAnnotations,
  );
}

/**
 * Removes schemas that repeat an earlier one, ignoring annotations. Numbers beyond 2^53 may differ though they look
 * equal.
 */
export function distinctSchemas(schemas: Json[]): Json[] {
  const seen = new Set<string>();
  return schemas.filter((schema) => {
    const meaning = withoutAnnotations(schema);
    const text = canonicalJson(meaning);
    return !(seen.has(text) && largeNumbers(meaning).length === 0) && seen.add(text);
  });
}

export const mergeBranches: Patch = {
  summary: "Removes repeated branches. It widens for `oneOf`.",
  effects: ["keeps", "widens"],
  propose(site) {
    const { node } = site;
    if (!isObject(node)) return undefined;
    const keyword = node.oneOf ? "oneOf" : "anyOf";
    const branches = node[keyword];
    if (!Array.isArray(branches)) return undefined;
    const distinct = distinctSchemas(branches);
    if (distinct.length === branches.length) return undefined;

    const [only] = distinct;
    const standsAlone =
      distinct.length === 1 && isObject(only) && !only.$ref && constraintKeywords(node).length === 1;
    const members = standsAlone ? omit(only, ...Object.keys(omit(node, keyword))) : { [keyword]: distinct };
    return {
      title: "Merge the repeated branches",
      effect: keyword === "oneOf" ? "widens" : "keeps",
      explanation:
        keyword === "oneOf"
          ? "A value that fitted a repeated branch matched twice and was rejected; now it passes."
          : "A repeated branch of an `anyOf` adds nothing.",
      node: replaceKeyword(node, keyword, members),
    };
  },
};
