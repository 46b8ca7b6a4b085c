import { largeNumbers } from "../../json/digits.ts";
import { canonicalJson, filterKeys, isObject, type Json } from "../../json/value.ts";
import { KEYWORDS } from "../../schema/keywords.ts";
import { mapSubschemas } from "../../schema/walk.ts";
import { constraintKeywords, type Patch, unwrapBranch } from "../patch.ts";

function withoutAnnotations(schema: Json): Json {
  if (!isObject(schema)) return schema;
  const constraints = constraintKeywords(schema);
  return mapSubschemas(
    filterKeys(schema, (keyword) => constraints.includes(keyword)),
    withoutAnnotations,
  );
}

/** Removes repeated schemas, ignoring annotations. Any with a number beyond 2^53 stays: it may be rounded. */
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
  propose({ node }) {
    const keyword = node.oneOf ? "oneOf" : "anyOf";
    const branches = node[keyword];
    if (!Array.isArray(branches)) return undefined;
    const distinct = distinctSchemas(branches);
    if (distinct.length === branches.length) return undefined;

    const [only] = distinct;
    const isSingle =
      distinct.length === 1 && isObject(only) && !only.$ref && constraintKeywords(node).length === 1;
    return {
      title: "Merge the repeated branches",
      effect: keyword === "oneOf" ? "widens" : "keeps",
      explanation:
        keyword === "oneOf"
          ? "A value that fitted a repeated branch matched twice and was rejected; now it passes."
          : "A repeated branch of an `anyOf` adds nothing.",
      node: isSingle ? unwrapBranch(node, keyword, only) : { ...node, [keyword]: distinct },
    };
  },
};

export const unwrapAllOf: Patch = {
  summary: "Unwraps an `allOf` of one schema.",
  effects: ["keeps"],
  propose({ node }) {
    if (!Array.isArray(node.allOf) || constraintKeywords(node).length > 1) return undefined;
    const [only, another] = node.allOf;
    if (!isObject(only) || another !== undefined) return undefined;
    // An `$id` or anchor would then name a different schema, and older drafts ignore one next to a `$ref`.
    const keywords = [...Object.keys(node), ...Object.keys(only)];
    if (keywords.some((keyword) => KEYWORDS.get(keyword)?.role === "address")) return undefined;
    return {
      title: "Take the one schema out of its `allOf`",
      explanation: "An `allOf` of one schema is equivalent to that schema.",
      node: unwrapBranch(node, "allOf", only),
    };
  },
};
