import { isObject, type Json } from "../../json/value.ts";
import { cite, reported } from "../../rules/evidence.ts";
import { args, NUMBER, names, STRING } from "../../rules/examples.ts";
import { code } from "../../text.ts";
import { rejections } from "../rejections.ts";
import { type ClientRule, hasAny, keywordSet, listOf } from "../rule.ts";
import type { Stage } from "../stage.ts";
import { codeList } from "../wording.ts";
import { unknownWhere } from "./certainty.ts";
import { SHAPE_RULES } from "./gemini-shapes.ts";
import { rejects, toolCountLimit } from "./parts.ts";

const GENAI = cite(
  "source-read",
  "googleapis/js-genai/tree/6e9b35c45e21f0d37179a24d29dca01ebed698e6/src",
  "js-genai 2.18.0",
);

const PARAMETER_KEYWORDS = keywordSet(
  "type nullable anyOf enum format pattern items properties required minimum maximum minLength maxLength minItems " +
    "maxItems minProperties maxProperties default example title description propertyOrdering",
);

/** Not in the documented subset, though the Gemini API's own errors show that it reads inside `oneOf`. */
const UNDOCUMENTED = ["oneOf", "allOf"];

const UNKNOWN_KEYWORD: ClientRule = {
  id: "gemini/unknown-keyword",
  cause: "unsupported-keyword",
  harm: "request-refused",
  title: "A keyword fails the request",
  summary:
    "A keyword outside a small subset, such as `$schema`, `$ref` or `const`, or an `enum` that is not of strings, fails the request. `oneOf` and `allOf` count only in the route `gemini`.",
  advice: "Send the schema as `parametersJsonSchema`, or keep to the subset.",
  errors: [
    /Unknown name "(?<keyword>[\w$-]+)" at .{0,300}?Cannot find field/,
    /Invalid value at .{0,300}?\.(?<keyword>enum)\[\d+\]' \(TYPE_STRING\)/,
  ],
  evidence: [
    GENAI,
    reported("zed-industries/zed/issues/44875", "to 2026-09"),
    reported("genspark-ai/genoffice/issues/186", "to 2026-09"),
  ],
  examples: args({ ...STRING, const: "a" }, { ...STRING, enum: ["a"] }),
};

const TOOL_COUNT: ClientRule = {
  id: "gemini/tool-count",
  ...toolCountLimit(512),
  title: "A request holds at most 512 function declarations",
  errors: [/At most \d+ function declarations can be specified/],
  evidence: [GENAI, reported("google-gemini/gemini-cli/issues/19083", "2026-02")],
};

const TOOL_NAME: ClientRule = {
  id: "gemini/tool-name",
  cause: "tool-name",
  harm: "request-refused",
  title: "A tool's name fails the request",
  summary:
    "A name must start with a letter or `_`, and be at most 128 letters, digits, `_`, `.`, `:` or `-`.",
  errors: [/Invalid function name\. Must start with a letter/],
  evidence: [GENAI],
  examples: names("2fa_check", "check_2fa"),
  tool: rejects(
    (_, { name }) =>
      !/^[a-z_][\w.:-]{0,127}$/i.test(name) &&
      (() =>
        `the name ${code(name)} is not a letter or \`_\` and then up to 127 letters, digits, \`_\`, \`.\`, \`:\` or \`-\``),
  ),
};

const GEMINI_RULES: ClientRule[] = [
  TOOL_COUNT,
  TOOL_NAME,
  {
    ...UNKNOWN_KEYWORD,
    enter(node, view): undefined {
      const unknown = Object.keys(node).filter(
        (keyword) => !PARAMETER_KEYWORDS.has(keyword) && !UNDOCUMENTED.includes(keyword),
      );
      if (unknown.length > 0) {
        const cause = unknown.includes("$ref") ? "unfollowed-ref" : undefined;
        view.block((at) => `${at} has ${codeList(unknown)}`, { cause, keywords: unknown });
      } else if (listOf(node.enum).some((value) => typeof value !== "string")) {
        view.block((at) => `the \`enum\` of ${at} is not all strings`, { cause: "non-string-enum" });
      }
    },
  },
  {
    id: "gemini/type-array",
    cause: "type-list",
    harm: "request-refused",
    title: "A list of types fails the request",
    advice: "Write an `anyOf` with one branch for each type.",
    errors: [/Unknown name "type" at .{0,300}?cannot start list/],
    evidence: [GENAI, reported("voocel/litellm/issues/9", "2026-09")],
    enter: rejects(({ type }) => Array.isArray(type) && ((at) => `the \`type\` of ${at} is a list`)),
  },
  ...SHAPE_RULES,
];

const VERTEX_RULES = rejections([
  {
    ...UNKNOWN_KEYWORD,
    enter(node, view): undefined {
      const found = UNDOCUMENTED.filter((keyword) => keyword in node);
      if (found.length === 0) return;
      const cause = view.keyword === "" ? "root-union" : found.includes("oneOf") ? undefined : "all-of";
      view.block((at) => `${at} has ${codeList(found)}`, { cause, keywords: found });
    },
  },
  {
    id: "vertex/typeless",
    cause: "untyped",
    title: "On Vertex AI, a schema with neither `type` nor `anyOf` fails the request",
    errors: [/schema didn't specify the schema type field/],
    evidence: [reported("google-gemini/gemini-cli/issues/2282", "2025")],
    enter: (node, view) =>
      hasAny(node, ["type", "anyOf", "oneOf", "allOf", "$ref"])
        ? undefined
        : view.block((at) => `it needs a \`type\` on ${at}`),
  },
  {
    id: "vertex/anyof-siblings",
    cause: "unsupported-keyword",
    title: "On Vertex AI, any keyword beside `anyOf` fails the request",
    advice: "Move the other keywords into the branches.",
    errors: [/specified other fields alongside any_of/],
    evidence: [reported("anomalyco/opencode/issues/15795", "2026-03")],
    examples: args({ anyOf: [STRING, NUMBER], title: "Id" }, { anyOf: [STRING, NUMBER] }),
    enter: (node, view) =>
      node.anyOf && Object.keys(node).length > 1
        ? view.block((at) => `it allows nothing beside the \`anyOf\` of ${at}`)
        : undefined,
  },
]);

/** True for a subschema if there is no evidence on whether the Gemini API accepts it. */
function isUndocumented(node: Json): boolean {
  if (!isObject(node) || node.type === "null" || hasAny(node, UNDOCUMENTED)) return true;
  return node.type === "array" ? !isObject(node.items) : node.type === "object" && !node.properties;
}

const VISITED_KEYWORDS = keywordSet("properties items anyOf");

export const gemini: Stage = {
  label: "Gemini API (parameters)",
  kind: "provider",
  version: "2026-09",
  about: "The older `parameters` field of a function declaration.",
  rules: GEMINI_RULES,
  certainty: unknownWhere(isUndocumented),
  enters: VISITED_KEYWORDS,
};

export const vertex: Stage = {
  label: "Vertex AI",
  kind: "provider",
  version: "2026-03",
  about:
    "What Vertex AI, and the documented subset, ask of `parameters` beyond what the Gemini API is seen to.",
  rules: VERTEX_RULES,
  certainty: "inferred",
  enters: VISITED_KEYWORDS,
};

export const geminiJsonSchema: Stage = {
  label: "Gemini API",
  kind: "provider",
  version: "2026-09",
  about: "The `parametersJsonSchema` field, which takes JSON Schema. Its limits on a schema are unknown.",
  rules: [TOOL_COUNT, TOOL_NAME],
  certainty: "inferred",
};
