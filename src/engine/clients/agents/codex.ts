import { isObject, type Json } from "../../json/value.ts";
import { BARE_ROOT, BOUND, INVALID_KEYWORD, REF, TUPLE } from "../../rules/common-examples.ts";
import { cite, reported } from "../../rules/evidence.ts";
import { names } from "../../rules/examples.ts";
import { isSchema } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import { addRootProperties, keepKeywords } from "../keywords.ts";
import { type ClientRule, hasAny, keywordSet } from "../rule.ts";
import type { Stage } from "../stage.ts";
import { CODEX_BUDGET, compaction, unusedDefinitions } from "./codex-size.ts";
import { CODEX, CODEX_SOURCE, SUBSET_KEYWORDS, SUBSET_RULES, TYPE_HINTS } from "./schema-subset.ts";

const CODEX_KEYWORDS = keywordSet(`${SUBSET_KEYWORDS} minItems encrypted`);

const codexName: ClientRule = {
  id: "codex/name",
  cause: "client-habit",
  harm: "none",
  title: "The name is rewritten",
  summary:
    "In a tool's name, anything but letters and digits becomes `_`. The server's name goes in a namespace.",
  evidence: [CODEX],
  examples: names("my-tool"),
  name: (name) => name.replace(/\W/g, "_"),
};

const rootProperties: ClientRule = {
  id: "codex/root-properties",
  cause: "client-habit",
  harm: "none",
  title: "The root gets `properties`",
  summary: "A root with no `properties` gets empty ones, and so counts as an object if it has no type.",
  evidence: [CODEX],
  examples: BARE_ROOT,
  tool: addRootProperties,
};

const codexOld: ClientRule = {
  id: "codex-old/typeless-to-string",
  cause: "untyped",
  harm: "model-misled",
  title: "Older builds told the model that `{}`, a bare `$ref` or a bare union is a string",
  advice: "To support those builds too, put a `type` on the property itself.",
  evidence: [
    cite(
      "source-read",
      "openai/codex/blob/9480e7ef368626d9ecd56aa8608150cc3bea7a63/codex-rs/tools/src/json_schema.rs",
      "before 2026-05",
    ),
    reported("openai/codex/issues/13768", "0.111.0"),
  ],
  outdated: true,
  examples: REF,
  enter: (node, view) =>
    view.topProperty !== undefined &&
    node.type === undefined &&
    !TYPE_HINTS.some(([, hints]) => hasAny(node, hints)) &&
    node.const === undefined
      ? view.rewrote(
          "model-misled",
          (at) => `0.111.0 told the model that ${at} is a string; 0.177.3 no longer does`,
        )
      : undefined,
};

const isText = (value: Json): boolean => typeof value === "string";

/** The values that Codex's parser accepts for each keyword that it keeps. Null counts as absent. */
const PARSES: [keyword: string, fits: (value: Json) => boolean][] = [
  ["description", isText],
  ["required", (value) => Array.isArray(value) && value.every(isText)],
  ["enum", Array.isArray],
  ["properties", (value) => isObject(value) && Object.values(value).every(isSchema)],
];

const CODEX_PARSING_RULES: ClientRule[] = [
  {
    id: "codex/keyword-allowlist",
    cause: "dropped-keyword",
    harm: "model-told-less",
    title: "Keywords are dropped",
    summary:
      "Only the structural keywords, `description`, `enum` and `minItems` are kept: no `default`, `format`, `pattern` or other bound.",
    evidence: [CODEX],
    examples: BOUND,
    enter: (node, view) => keepKeywords(node, (keyword) => CODEX_KEYWORDS.has(keyword), view),
  },
  {
    id: "codex/tuple-dropped",
    cause: "tuple",
    harm: "tool-lost",
    title: "A tool with a list of schemas under `items` is dropped",
    advice: "Write the tuple with `prefixItems`, or use an object.",
    errors: [/MCP tool to OpenAI tool.{0,40}invalid type: map/],
    evidence: [CODEX],
    examples: TUPLE,
    enter: (node, view) =>
      Array.isArray(node.items) ? view.block((at) => `the \`items\` of ${at} is a list`) : undefined,
  },
  {
    id: "codex/malformed-dropped",
    cause: "invalid-keyword",
    harm: "tool-lost",
    title: "A tool with a malformed keyword is dropped",
    summary:
      "A tool is dropped when a keyword that Codex keeps has the wrong kind of value, such as `required: true`.",
    advice: "Correct the keyword.",
    errors: [/MCP tool to OpenAI tool.{0,40}(?:invalid type|unknown variant|did not match any variant)/],
    evidence: [cite("source-read", CODEX_SOURCE, "2026")],
    examples: INVALID_KEYWORD,
    enter(node, view): undefined {
      const bad = PARSES.find(([keyword, fits]) => node[keyword] != null && !fits(node[keyword]));
      if (bad) view.block((at) => `the ${code(bad[0])} of ${at} is malformed`);
    },
  },
];

export const codex: Stage = {
  label: "Codex",
  kind: "agent",
  version: "0.177.3",
  about: "The command-line client. It checks no arguments.",
  rules: [
    codexName,
    rootProperties,
    unusedDefinitions,
    codexOld,
    ...SUBSET_RULES,
    ...CODEX_PARSING_RULES,
    compaction,
  ],
  certainty: "observed",
  // It adds a hash to names that collide.
  collision: "made-unique",
  budget: CODEX_BUDGET,
};
