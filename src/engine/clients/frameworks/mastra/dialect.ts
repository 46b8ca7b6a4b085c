import { memoize } from "../../../cache/memoize.ts";
import { isObject, type Json, type JsonObject, omit } from "../../../json/value.ts";
import { DRAFT_07 } from "../../../rules/common-examples.ts";
import { input, object, tool } from "../../../rules/examples.ts";
import { DIALECT_URIS } from "../../../schema/dialect.ts";
import { mapSubschemas, type Schema, walkSchema } from "../../../schema/walk.ts";
import { type ClientRule, hasAny } from "../../rule.ts";
import { seenIn } from "../packages.ts";

function withPrefixItems(schema: Schema): Json {
  if (!isObject(schema)) return schema;
  const node = mapSubschemas(schema, withPrefixItems);
  if (!Array.isArray(node.items)) return node;
  const rest = node.additionalItems !== undefined && { items: node.additionalItems };
  return { ...omit(node, "items", "additionalItems"), prefixItems: node.items, ...rest };
}

const NOT_REWRITABLE = [
  "$recursiveRef",
  "$recursiveAnchor",
  "unevaluatedItems",
  "prefixItems",
  "contentSchema",
];

/** The schema that Mastra checks calls against. No dialect means 2020-12, and simple 2019-09 is rewritten to it. */
export const inOwnDialect = memoize((schema: JsonObject): JsonObject => {
  const $schema = DIALECT_URIS["2020-12"];
  if (!schema.$schema) return { ...schema, $schema };
  if (typeof schema.$schema !== "string" || !schema.$schema.includes("/2019-09/")) return schema;
  let isPlain = true;
  walkSchema(schema, (node, pointer) => {
    if (!isObject(node)) return;
    const pointsIntoTuple =
      typeof node.$ref === "string" && /\/(items\/\d+|additionalItems)(\/|$)/.test(node.$ref);
    if (pointsIntoTuple || hasAny(node, NOT_REWRITABLE) || (pointer !== "" && node.$schema)) isPlain = false;
  });
  return isPlain ? { ...(withPrefixItems(schema) as JsonObject), $schema } : schema;
});

export const relabelled: ClientRule = {
  id: "mastra/dialect",
  cause: "client-habit",
  harm: "none",
  title: "The schema is labelled draft-07",
  summary:
    "Every schema is labelled draft-07. The tuples of a 2019-09 schema are first rewritten as `prefixItems`.",
  evidence: seenIn("@mastra/core"),
  examples: { flags: tool(), passes: input(object({}, { $schema: DRAFT_07 })) },
  tool(schema, view) {
    const $schema = DIALECT_URIS["draft-07"];
    if (schema.$schema === $schema) return undefined;
    view.rewrote("none", () => "labels the schema as draft-07");
    return { ...inOwnDialect(schema), $schema };
  },
};
