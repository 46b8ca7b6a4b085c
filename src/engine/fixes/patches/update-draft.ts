import { isObject, type Json, type JsonObject, jsonEqual, mapValues, omit } from "../../json/value.ts";
import { DIALECT_URIS, dialectOf, ignoresRefSiblings } from "../../schema/dialect.ts";
import { isConstraint, isDefinedIn } from "../../schema/keywords.ts";
import { modernizeBounds, splitDependencies } from "../../schema/modernize.ts";
import { mapSubschemas, pointersWhere, propertiesOf, requiredOf, type Schema } from "../../schema/walk.ts";
import { constraintKeywords, type Patch, type Proposal, replaceKeyword, type Site } from "../patch.ts";
import { withItems } from "./array-items.ts";

/** Rewrites an old tuple (a list under `items`, and `additionalItems`) as `prefixItems` and `items`. */
function prefixItems(node: JsonObject, site: Site): JsonObject {
  const { items, additionalItems } = node;
  if (!Array.isArray(items)) return node;
  const tuple = replaceKeyword(omit(node, "additionalItems"), "items", {
    ...(items.length > 0 && { prefixItems: items }),
    ...(additionalItems !== undefined && { items: additionalItems }),
  });
  return tuple.items || site.keywords.has("unevaluatedItems") ? tuple : withItems(tuple, items);
}

/** Moves draft-03's `required: true` on a property into the parent's `required` list. */
function requiredList(node: JsonObject): JsonObject {
  const flag = (property: Json): Json | undefined => (isObject(property) ? property.required : undefined);
  const flagged = Object.entries(propertiesOf(node)).filter(
    ([, property]) => typeof flag(property) === "boolean",
  );
  if (flagged.length === 0) return node;
  const required = [
    ...new Set([...requiredOf(node), ...flagged.filter(([, p]) => flag(p)).map(([name]) => name)]),
  ];
  const properties = mapValues(propertiesOf(node), (property) =>
    typeof flag(property) === "boolean" ? omit(property as JsonObject, "required") : property,
  );
  return { ...node, properties, ...(required.length > 0 && { required }) };
}

function rewritten(site: Site): JsonObject {
  const { root, refs } = site;
  const rewrite = (schema: Schema): Schema => {
    if (!isObject(schema)) return schema;
    let node = mapSubschemas(requiredList(schema), rewrite);
    modernizeBounds(node);
    if (refs.dialect === "draft-04" && typeof node.id === "string")
      node = replaceKeyword(node, "id", { $id: node.id });
    if (typeof node.$id === "string" && /^#./.test(node.$id))
      node = replaceKeyword(node, "$id", { $anchor: node.$id.slice(1) });
    const { dependencies, dependentRequired, dependentSchemas } = node;
    if (refs.dialect !== "2020-12" && isObject(dependencies) && !dependentRequired && !dependentSchemas)
      node = replaceKeyword(node, "dependencies", splitDependencies(dependencies));
    return prefixItems(node, site);
  };
  return rewrite(root) as JsonObject;
}

/** Reading a schema as 2020-12 narrows it if that enforces keywords that were ignored before. */
function effectOf(
  { root, keywords, refs: { dialect } }: Site,
  ifKept: string,
): Pick<Proposal, "effect" | "explanation"> {
  const isNew = (keyword: string): boolean =>
    isConstraint(keyword) && isDefinedIn("2020-12", keyword) && !isDefinedIn(dialect, keyword);
  const isIgnored = (node: JsonObject): boolean =>
    node.required === true ||
    (ignoresRefSiblings(dialect) && "$ref" in node && constraintKeywords(node).length > 1);
  const narrows = [...keywords].some(isNew) || pointersWhere(root, isIgnored).length > 0;
  const ifNarrowed =
    "What was ignored until now, such as `required: true` or a keyword beside a `$ref`, will be enforced.";
  return narrows ? { effect: "narrows", explanation: ifNarrowed } : { effect: "keeps", explanation: ifKept };
}

export const updateDraft: Patch = {
  summary: "Rewrites old keywords for 2020-12. It narrows if keywords that were ignored start to count.",
  effects: ["keeps", "narrows"],
  siteFor: () => "",
  propose(site) {
    const { root, refs } = site;
    if (site.keywords.has("$recursiveRef")) return undefined;
    const schema = rewritten(site);
    if (jsonEqual(schema, root)) return undefined;
    return {
      title: "Update old keywords to 2020-12",
      ...effectOf(site, "Each keyword is rewritten with the meaning that it had in its own draft."),
      node: refs.dialect === "2020-12" ? schema : { ...schema, $schema: DIALECT_URIS["2020-12"] },
      keepsRefTargets: true,
    };
  },
};

export const dropDialect: Patch = {
  summary:
    "Removes `$schema`, or in an output schema makes it 2020-12. It narrows if keywords that were ignored start to count.",
  effects: ["keeps", "narrows"],
  siteFor: () => "",
  propose(site) {
    const { root } = site;
    if (root.$schema === undefined || site.keywords.has("$recursiveRef")) return undefined;
    if (!jsonEqual(rewritten(site), root)) return undefined;
    // A closed output object with no `$schema` is reported, as one that its author closed by hand.
    if (site.target === "output" && dialectOf(root) !== "2020-12") {
      const node = { ...root, $schema: DIALECT_URIS["2020-12"] };
      return { title: "Declare 2020-12", ...effectOf(site, "The schema means the same in 2020-12."), node };
    }
    return {
      title: "Remove `$schema`",
      ...effectOf(site, "Without it the schema is read as 2020-12, where it means the same."),
      node: omit(root, "$schema"),
    };
  },
};
