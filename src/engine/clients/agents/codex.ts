import { sha1 } from "@noble/hashes/legacy";
import { bytesToHex } from "@noble/hashes/utils";
import { joinPointer, splitPointer, valueAt } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, omit } from "../../json/value.ts";
import { POINT_DEFS, POINT_REF, REF } from "../../rules/common-examples.ts";
import { cite, reported } from "../../rules/evidence.ts";
import { args, names, STRING } from "../../rules/examples.ts";
import {
  COMBINATORS,
  isSchema,
  mapSubschemas,
  type Schema,
  subschemasOf,
  withoutKeywords,
} from "../../schema/walk.ts";
import { code, withCommas } from "../../text.ts";
import { KEYWORDS_DROPPED, ROOT_PROPERTIES_ADDED } from "../common-rules.ts";
import type { ViewDraft } from "../drafts.ts";
import { bytesOf, hasAny, keywordSet, pointerOfRef } from "../keywords.ts";
import { rejects, tuple } from "../providers/detectors.ts";
import { type Stage, withDefaults } from "../stage.ts";
import { APP_ONLY } from "../steps/app-only.ts";
import { withSuffix } from "../steps/names.ts";
import { CODEX, CODEX_SOURCE, keepSubset, SUBSET_RULES, TYPE_HINTS } from "./schema-subset.ts";

const BUDGET = 5000;
const TOOL_CATALOG =
  "openai/codex/blob/228891d42fa355a43550b7b9972ad9d661fdef8e/codex-rs/codex-mcp/src/connection_manager/tool_catalog.rs";
const MAX_DEPTH = 3;
const TABLES = ["$defs", "definitions"];
const PARENT_KEYWORDS = keywordSet("properties additionalProperties items anyOf oneOf allOf");

/** The pointer of the definition that a node's `$ref` points into. */
function definitionOf({ $ref }: JsonObject): string | undefined {
  const [table = "", name] = splitPointer(pointerOfRef($ref) ?? "");
  return TABLES.includes(table) && name !== undefined ? joinPointer("", table, name) : undefined;
}

type Test = (node: JsonObject, depth: number) => boolean;

/** Replaces each outermost subschema that passes `test` with `{}`. */
function emptyWhere(root: JsonObject, view: ViewDraft, test: Test): JsonObject {
  const visit = (node: Schema, pointer: string, depth: number): Schema => {
    if (!isObject(node)) return node;
    if (!test(node, depth))
      return mapSubschemas(node, (child, step) => visit(child, joinPointer(pointer, ...step), depth + 1));
    view.report((at) => `empties the schema of ${at} to fit its budget of ${withCommas(BUDGET)} bytes`, {
      pointer,
    });
    return {};
  };
  return visit(root, "", 0) as JsonObject;
}

const isDeep: Test = (node, depth) => depth >= MAX_DEPTH && ("$ref" in node || hasAny(node, PARENT_KEYWORDS));

/** The steps by which Codex shrinks a schema, in order. It stops as soon as the schema fits its budget. */
const CUTS: ((schema: JsonObject, view: ViewDraft) => JsonObject)[] = [
  (schema, view) => {
    const cut = withoutKeywords(schema, "description") as JsonObject;
    const clause = `drops every description, because the schema has ${withCommas(bytesOf(schema))} bytes and its budget is ${withCommas(BUDGET)}`;
    if (bytesOf(cut) < bytesOf(schema)) view.report(clause);
    return cut;
  },
  (schema, view) => emptyWhere(omit(schema, ...TABLES), view, (node) => definitionOf(node) !== undefined),
  (schema, view) => emptyWhere(schema, view, isDeep),
  (schema, view) => emptyWhere(schema, view, (node) => hasAny(node, COMBINATORS)),
];

const MAX_NAME = 128;

const isText = (value: Json): boolean => typeof value === "string";

/** The values that Codex's parser accepts for each keyword that it keeps. Null counts as absent. */
const ACCEPTED_VALUES: [keyword: string, fits: (value: Json) => boolean][] = [
  ["description", isText],
  ["required", (value) => Array.isArray(value) && value.every(isText)],
  ["enum", Array.isArray],
  ["properties", (value) => isObject(value) && Object.values(value).every(isSchema)],
];

/** What Codex logs for a tool that it cannot parse, in older and in newer versions. serde's reason follows it. */
const PARSE_ERROR = /MCP tool to OpenAI tool|Skipping MCP tool .{1,200}: failed to build tool spec/;

const RULES = withDefaults({ harm: "model-misled" }, [
  { id: "codex/app-only", ...APP_ONLY, evidence: [cite("recorded", TOOL_CATALOG, "Codex 0.177.3")] },
  {
    id: "codex/name",
    title: "The name is rewritten",
    summary:
      "In a tool's name, anything but letters and digits becomes `_`. The server's name goes in a namespace. Where the two together pass 128 characters, the name is cut and ends in a hash.",
    examples: names("my-tool"),
    name(name, server) {
      const valid = name.replace(/\W/g, "_");
      const limit = MAX_NAME - `mcp__${server}__`.length;
      if (valid.length <= limit) return valid;
      const hash = bytesToHex(sha1([server, server, "", name, name].join("\0")));
      return withSuffix(valid, `_${hash.slice(0, 12)}`, limit);
    },
  },
  {
    id: "codex/root-properties",
    ...ROOT_PROPERTIES_ADDED,
    summary: "A root with no `properties` gets empty ones, and so counts as an object if it has no type.",
  },
  {
    id: "codex/unused-definitions",
    title: "Unused definitions are dropped",
    examples: args(STRING, POINT_REF, POINT_DEFS),
    tool(schema, view) {
      if (!hasAny(schema, TABLES)) return undefined;
      const used = new Set<string>();
      const collect = (node: Json | undefined, enters?: (keyword: string) => boolean): void => {
        if (!isObject(node)) return;
        const definition = definitionOf(node);
        if (definition) used.add(definition);
        for (const child of subschemasOf(node, enters)) collect(child, enters);
      };
      collect(schema, (keyword) => PARENT_KEYWORDS.has(keyword));
      for (const definition of used) collect(valueAt(schema, definition));

      let result = schema;
      for (const table of TABLES.filter((keyword) => keyword in schema)) {
        const all = isObject(schema[table]) ? Object.entries(schema[table]) : [];
        const kept = all.filter(([name]) => used.has(joinPointer("", table, name)));
        if (kept.length === 0) result = omit(result, table);
        else if (kept.length < all.length) result = { ...result, [table]: Object.fromEntries(kept) };
      }
      if (result !== schema) view.note("drops the definitions that nothing refers to");
      return result;
    },
  },
  {
    id: "codex-old/typeless-to-string",
    cause: "untyped",
    title: "Older builds told the model that `{}`, a bare `$ref` or a bare union is a string",
    advice: "To support those builds too, give the property a single `type`.",
    evidence: [
      cite(
        "source-read",
        "openai/codex/blob/9480e7ef368626d9ecd56aa8608150cc3bea7a63/codex-rs/tools/src/json_schema.rs",
        "before 2026-05",
      ),
      reported("openai/codex/issues/3152", "0.29.0"),
      reported("openai/codex/issues/13768", "0.111.0"),
    ],
    versions: { added: "≤0.29.0", removed: "≤0.177.3" },
    examples: REF,
    enter(node, view): undefined {
      if (view.topProperty === undefined || hasAny(node, ["type", "const"])) return;
      if (TYPE_HINTS.some(([, hints]) => hasAny(node, hints))) return;
      view.report((at) => `0.111.0 told the model that ${at} is a string; 0.177.3 no longer does`);
    },
  },
  ...SUBSET_RULES,
  {
    id: "codex/keyword-allowlist",
    ...KEYWORDS_DROPPED,
    summary:
      "Only the structural keywords, `description`, `enum` and `minItems` are kept: no `default`, `format`, `pattern` or other bound.",
    enter: keepSubset("minItems", "encrypted"),
  },
  {
    id: "codex/tuple-dropped",
    cause: "tuple",
    harm: "tool-lost",
    title: "A tool with a list of schemas under `items` is dropped",
    advice: "Write the tuple with `prefixItems`, or use an object.",
    errors: [PARSE_ERROR],
    enter: rejects(tuple),
  },
  {
    id: "codex/malformed-dropped",
    cause: "invalid-keyword",
    harm: "tool-lost",
    title: "A tool with a malformed keyword is dropped",
    summary:
      "Each keyword that Codex keeps must have the right kind of value, so `required: true` is enough to lose the tool.",
    advice: "Correct the keyword.",
    errors: [PARSE_ERROR],
    evidence: [cite("source-read", CODEX_SOURCE, "2026")],
    enter(node, view): undefined {
      const bad = ACCEPTED_VALUES.find(([keyword, fits]) => node[keyword] != null && !fits(node[keyword]));
      if (bad) view.block((at) => `the ${code(bad[0])} of ${at} is malformed`);
    },
  },
  {
    id: "codex/compaction",
    cause: "large-schema",
    title: "A large schema is cut",
    summary:
      "A schema over 5,000 bytes loses, until it fits: its descriptions, its definitions, its structure from the third level down, and its unions.",
    advice: "Get it under 5,000 bytes: shorten descriptions, and then remove optional properties.",
    examples: args({ ...STRING, description: "x".repeat(5000) }, { ...STRING, description: "Short." }),
    tool: (schema, view) =>
      CUTS.reduce((cut, next) => (bytesOf(cut) > BUDGET ? next(cut, view) : cut), schema),
  },
]);

export const codex: Stage = {
  label: "Codex",
  kind: "agent",
  version: "0.177.3",
  about: "The command-line client. It checks no arguments.",
  evidence: [CODEX],
  rules: RULES,
  certainty: "observed",
  // Codex adds a hash to names that collide.
  collision: "made-unique",
  budget: BUDGET,
};
