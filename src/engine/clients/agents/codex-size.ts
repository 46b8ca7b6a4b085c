import { joinPointer, splitPointer } from "../../json/pointer.ts";
import { getOwn, isObject, type Json, type JsonObject, omit } from "../../json/value.ts";
import { POINT_DEFS, POINT_REF } from "../../rules/common-examples.ts";
import { args, STRING } from "../../rules/examples.ts";
import { COMBINATORS, forEachSubschema, mapSubschemas, type Schema } from "../../schema/walk.ts";
import { bytesOf } from "../published.ts";
import { type ClientRule, hasAny, keywordSet } from "../rule.ts";
import type { ViewDraft } from "../view-draft.ts";
import { CODEX } from "./schema-subset.ts";

export const CODEX_BUDGET = 5000;
const MAX_DEPTH = 3;
const TABLES = ["$defs", "definitions"];
const PARENT_KEYWORDS = keywordSet("properties additionalProperties items anyOf oneOf allOf");

/** The keyword (`$defs` or `definitions`) and the name of the definition that a node's `$ref` points into. */
function definitionOf({ $ref }: JsonObject): [table: string, name: string] | undefined {
  if (typeof $ref !== "string" || !$ref.startsWith("#/")) return undefined;
  try {
    const [table = "", name] = splitPointer(decodeURIComponent($ref.slice(1)));
    return TABLES.includes(table) && name !== undefined ? [table, name] : undefined;
  } catch {
    return undefined;
  }
}

export const unusedDefinitions: ClientRule = {
  id: "codex/unused-definitions",
  cause: "client-habit",
  harm: "none",
  title: "Unused definitions are dropped",
  evidence: [CODEX],
  examples: args(STRING, POINT_REF, POINT_DEFS),
  tool(schema, view) {
    if (!hasAny(schema, TABLES)) return undefined;
    const used = new Set<string>();
    const pending: Json[] = [];
    const collect = (node: Json, inDefinition: boolean): void => {
      if (!isObject(node)) return;
      const [table, name] = definitionOf(node) ?? [];
      if (table && name !== undefined && !used.has(`${table}/${name}`)) {
        used.add(`${table}/${name}`);
        if (isObject(schema[table])) pending.push(getOwn(schema[table], name) ?? null);
      }
      forEachSubschema(node, (child, [keyword]) => {
        if (inDefinition || PARENT_KEYWORDS.has(keyword as string)) collect(child, inDefinition);
      });
    };
    collect(schema, false);
    for (const definition of pending) collect(definition, true);

    let result = schema;
    for (const table of TABLES.filter((keyword) => keyword in schema)) {
      const all = isObject(schema[table]) ? Object.entries(schema[table]) : [];
      const kept = all.filter(([name]) => used.has(`${table}/${name}`));
      if (kept.length === 0) result = omit(result, table);
      else if (kept.length < all.length) result = { ...result, [table]: Object.fromEntries(kept) };
    }
    if (result !== schema) view.rewrote("none", () => "drops the definitions that nothing refers to");
    return result;
  },
};

function withoutDescriptions(node: Schema): Schema {
  if (!isObject(node)) return node;
  const { description: _, ...rest } = node;
  return mapSubschemas(rest, withoutDescriptions);
}

/** Replaces each outermost subschema that passes `test` with `{}`. */
function emptyWhere(
  root: JsonObject,
  view: ViewDraft,
  test: (node: JsonObject, depth: number) => boolean,
): JsonObject {
  const visit = (node: Schema, pointer: string, depth: number): Schema => {
    if (!isObject(node)) return node;
    if (!test(node, depth)) {
      return mapSubschemas(node, (child, step) => visit(child, joinPointer(pointer, ...step), depth + 1));
    }
    view.rewrote(
      "model-misled",
      (at) => `empties the schema of ${at} to fit its budget of ${CODEX_BUDGET} bytes`,
      pointer,
    );
    return {};
  };
  return visit(root, "", 0) as JsonObject;
}

const CUTS: ((schema: JsonObject, view: ViewDraft) => JsonObject)[] = [
  (schema, view) => {
    const cut = withoutDescriptions(schema) as JsonObject;
    const clause = `drops every description, because the schema has ${bytesOf(schema)} bytes and its budget is ${CODEX_BUDGET}`;
    if (bytesOf(cut) < bytesOf(schema)) view.rewrote("model-misled", () => clause);
    return cut;
  },
  (schema, view) => emptyWhere(omit(schema, ...TABLES), view, (node) => definitionOf(node) !== undefined),
  (schema, view) =>
    emptyWhere(
      schema,
      view,
      (node, depth) => depth >= MAX_DEPTH && ("$ref" in node || hasAny(node, PARENT_KEYWORDS)),
    ),
  (schema, view) => emptyWhere(schema, view, (node) => hasAny(node, COMBINATORS)),
];

export const compaction: ClientRule = {
  id: "codex/compaction",
  cause: "large-schema",
  harm: "model-misled",
  title: "A large schema is cut",
  summary:
    "A schema over 5,000 bytes loses, until it fits: its descriptions, its definitions, its structure from the third level down, and its unions.",
  advice: "Shorten the descriptions, or split the tool.",
  evidence: [CODEX],
  examples: args({ ...STRING, description: "x".repeat(5000) }, { ...STRING, description: "Short." }),
  tool: (schema, view) =>
    CUTS.reduce((cut, next) => (bytesOf(cut) > CODEX_BUDGET ? next(cut, view) : cut), schema),
};
