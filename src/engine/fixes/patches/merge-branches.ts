import { canonicalJson, isObject, type Json, omit } from "../../json/value.ts";
import { mapSubschemas } from "../../schema/walk.ts";
import { constraintsOf, pick } from "../meaning.ts";
import { type Patch, replaceKeyword, replaceNode } from "../patch.ts";

function withoutAnnotations(schema: Json): Json {
  if (!isObject(schema)) return schema;
  const constraints = constraintsOf(schema);
  return mapSubschemas(
    pick(schema, (keyword) => constraints.includes(keyword)),
    withoutAnnotations,
  );
}

export const mergeBranches: Patch = {
  id: "merge-branches",
  propose(site) {
    const { node } = site;
    if (!isObject(node)) return undefined;
    const keyword = node.oneOf ? "oneOf" : "anyOf";
    const branches = node[keyword];
    if (!Array.isArray(branches)) return undefined;
    const meanings = branches.map((branch) => canonicalJson(withoutAnnotations(branch)));
    const distinct = branches.filter((_, index) => meanings.indexOf(meanings[index] as string) === index);
    if (distinct.length === branches.length) return undefined;

    const [only] = distinct;
    const standsAlone =
      distinct.length === 1 && isObject(only) && !only.$ref && constraintsOf(node).length === 1;
    const members = standsAlone ? omit(only, ...Object.keys(omit(node, keyword))) : { [keyword]: distinct };
    return {
      title: "Merge the repeated branches",
      effect: keyword === "oneOf" ? "widens" : "keeps",
      explanation:
        keyword === "oneOf"
          ? "A value that fitted a repeated branch matched twice and was refused; now it passes."
          : "A repeated branch of an `anyOf` adds nothing.",
      schema: replaceNode(site, replaceKeyword(node, keyword, members)),
    };
  },
};
