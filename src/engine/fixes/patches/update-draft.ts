import { isObject, type Json, type JsonObject, jsonEqual, mapValues, omit } from "../../json/value.ts";
import { DIALECT_URIS, type Dialect, ignoresRefSiblings } from "../../schema/dialect.ts";
import { mapSubschemas, propertiesOf, requiredOf, type Schema, walkSchema } from "../../schema/walk.ts";
import { constraintsOf, pick, usesKeyword } from "../meaning.ts";
import { type Patch, replaceKeyword, type Site } from "../patch.ts";
import { withItems } from "./array-items.ts";

const SINCE_2019 = [
  "unevaluatedItems",
  "unevaluatedProperties",
  "dependentRequired",
  "dependentSchemas",
  "minContains",
  "maxContains",
];

/** Keywords that a dialect ignores and 2020-12 enforces. */
const DORMANT: Record<Dialect, string[]> = {
  "2020-12": [],
  "2019-09": ["prefixItems", "$dynamicRef"],
  "draft-07": ["prefixItems", "$dynamicRef", ...SINCE_2019],
  "draft-06": ["prefixItems", "$dynamicRef", ...SINCE_2019, "if"],
  "draft-04": ["prefixItems", "$dynamicRef", ...SINCE_2019, "if", "const", "contains", "propertyNames"],
};

function numericBound(node: JsonObject, flag: string, bound: string): JsonObject {
  if (typeof node[flag] !== "boolean") return node;
  const limit = node[bound];
  return node[flag] && limit !== undefined
    ? replaceKeyword(node, bound, { [flag]: limit })
    : omit(node, flag);
}

function prefixItems(node: JsonObject, root: JsonObject): JsonObject {
  const { items, additionalItems } = node;
  if (!Array.isArray(items)) return node;
  const tuple = replaceKeyword(omit(node, "additionalItems"), "items", {
    ...(items.length > 0 && { prefixItems: items }),
    ...(additionalItems !== undefined && { items: additionalItems }),
  });
  return tuple.items || usesKeyword(root, "unevaluatedItems") ? tuple : withItems(tuple, items);
}

/** Draft-03 marked a property as required on the property itself. */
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

function splitDependencies(node: JsonObject): JsonObject {
  const { dependencies } = node;
  if (!isObject(dependencies) || node.dependentRequired || node.dependentSchemas) return node;
  const parts = {
    dependentRequired: pick(dependencies, (name) => Array.isArray(dependencies[name])),
    dependentSchemas: pick(dependencies, (name) => !Array.isArray(dependencies[name])),
  };
  return replaceKeyword(
    node,
    "dependencies",
    pick(parts, (keyword) => !jsonEqual(parts[keyword as keyof typeof parts], {})),
  );
}

function respelled({ root, refs }: Site): JsonObject {
  const respell = (schema: Schema): Schema => {
    if (!isObject(schema)) return schema;
    let node = mapSubschemas(requiredList(schema), respell);
    node = numericBound(node, "exclusiveMinimum", "minimum");
    node = numericBound(node, "exclusiveMaximum", "maximum");
    if (refs.dialect === "draft-04" && typeof node.id === "string")
      node = replaceKeyword(node, "id", { $id: node.id });
    if (typeof node.$id === "string" && /^#./.test(node.$id))
      node = replaceKeyword(node, "$id", { $anchor: node.$id.slice(1) });
    return prefixItems(refs.dialect === "2020-12" ? node : splitDependencies(node), root);
  };
  return respell(root) as JsonObject;
}

/** Whether reading the schema as 2020-12 enforces something that was not enforced before. */
function wakesKeywords({ root, refs: { dialect } }: Site): boolean {
  let found = usesKeyword(root, ...DORMANT[dialect]);
  walkSchema(root, (node) => {
    if (!isObject(node)) return;
    found ||=
      node.required === true ||
      (ignoresRefSiblings(dialect) && "$ref" in node && constraintsOf(node).length > 1);
  });
  return found;
}

const WOKEN = "Keywords that were ignored until now, such as those beside a `$ref`, will be enforced.";

export const updateDraft: Patch = {
  id: "update-draft",
  propose(site) {
    const { root, refs } = site;
    if (usesKeyword(root, "$recursiveRef")) return undefined;
    const schema = respelled(site);
    if (jsonEqual(schema, root)) return undefined;
    const wakes = wakesKeywords(site);
    return {
      title: "Update old keywords to 2020-12",
      effect: wakes ? "narrows" : "keeps",
      explanation: wakes ? WOKEN : "Each keyword is respelled with the meaning that it had in its own draft.",
      schema: refs.dialect === "2020-12" ? schema : { ...schema, $schema: DIALECT_URIS["2020-12"] },
      respellsOnly: true,
    };
  },
};

export const dropDialect: Patch = {
  id: "drop-dialect",
  propose(site) {
    const { root, pointer } = site;
    if (pointer !== "" || root.$schema === undefined || usesKeyword(root, "$recursiveRef")) return undefined;
    if (!jsonEqual(respelled(site), root)) return undefined;
    const wakes = wakesKeywords(site);
    return {
      title: "Remove `$schema`",
      effect: wakes ? "narrows" : "keeps",
      explanation: wakes ? WOKEN : "Without it the schema is read as 2020-12, where it means the same.",
      schema: omit(root, "$schema"),
    };
  },
};
