import { joinPointer, valueAt } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, listOf } from "../../json/value.ts";
import { POINT, STRINGS } from "../../rules/common-examples.ts";
import { cite, reported } from "../../rules/evidence.ts";
import { args, NULL, NUMBER, names, STRING } from "../../rules/examples.ts";
import { code, codeList, joinWords } from "../../text.ts";
import { hasAny, isTypeless, keywordSet } from "../keywords.ts";
import { rejections } from "../rejections.ts";
import type { OwnMembers, Stage } from "../stage.ts";
import { bareObject, formatOutside, missingItems, rejects, undeclaredRequired } from "./detectors.ts";
import { toolCountLimit, unknownWhere } from "./parts.ts";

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

const UNKNOWN_KEYWORD: OwnMembers = {
  id: "gemini/unknown-keyword",
  cause: "unsupported-keyword",
  title: "A keyword fails the request",
  summary:
    "Gemini's `parameters` take a small subset of JSON Schema, with no `$schema`, `$ref` or `const`, and only strings in an `enum`. `oneOf` and `allOf` count only in the route `gemini`.",
  advice: `Remove the keyword. For \`const\`, write an \`enum\` of one value. For \`$defs\`, first write each definition in place of its \`$ref\`s. For a constraint, say it in the description and check it in the handler. Gemini's \`parameters\` take only ${joinWords([...PARAMETER_KEYWORDS].map((each) => code(each)))}.`,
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

const TOOL_COUNT: OwnMembers = {
  id: "gemini/tool-count",
  ...toolCountLimit(512),
  title: "A request holds at most 512 function declarations",
  errors: [/At most \d+ function declarations can be specified/],
  evidence: [GENAI, reported("google-gemini/gemini-cli/issues/19083", "2026-02")],
};

const TOOL_NAME: OwnMembers = {
  id: "gemini/tool-name",
  cause: "tool-name",
  title: "A tool's name fails the request",
  summary:
    "A name must start with a letter or `_`, and be at most 128 letters, digits, `_`, `.`, `:` or `-`.",
  errors: [/Invalid function name\. Must start with a letter/],
  evidence: [GENAI],
  examples: names("2fa_check", "check_2fa"),
  tool(_, view): undefined {
    if (/^[a-z_][\w.:-]{0,127}$/i.test(view.name)) return;
    const allowed = "a letter or `_` and then up to 127 letters, digits, `_`, `.`, `:` or `-`";
    view.block(`the name ${code(view.name)} is not ${allowed}`);
  },
};

const FORMATS = keywordSet("enum date-time");
const ROOT_BRANCHES = reported("yvgude/lean-ctx/issues/1397", "2026-07");

/** True for what a client makes of a list of types: an `anyOf` of bare types, with the other keywords outside it. */
function isSplitTypeList({ anyOf }: JsonObject): boolean {
  return Array.isArray(anyOf) && anyOf.every((each) => isObject(each) && Object.keys(each).join() === "type");
}

const GEMINI_RULES = rejections([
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
    title: "A list of types fails the request",
    advice: "Write an `anyOf` with one branch for each type.",
    errors: [/Unknown name "type" at .{0,300}?cannot start list/],
    evidence: [GENAI, reported("voocel/litellm/issues/9", "2026-09")],
    enter: rejects(({ type }) => Array.isArray(type) && ((at) => `the \`type\` of ${at} is a list`)),
  },
  // The API applies the next rules after it has parsed `parameters`.
  {
    id: "gemini/array-without-items",
    cause: "array-without-items",
    title: "An array with no `items` fails the request",
    errors: [/\.items: missing field/],
    evidence: [
      reported("boshyxd/robloxstudio-mcp/issues/72", "2026-03"),
      reported("NousResearch/hermes-agent/issues/77617", "2026-08"),
    ],
    enter: rejects((node, view) => {
      if (node.type !== "array" || node.items) return false;
      const union = view.keyword === "anyOf" && joinPointer("", ...view.path.slice(0, -2), "items");
      return !(union && valueAt(view.tool.inputSchema, union)) && missingItems(node);
    }),
  },
  {
    id: "gemini/items-beside-union",
    cause: "type-list",
    // The reporters did not see what their client sent.
    severity: "warning",
    title: "`items` outside its branch fails the request",
    summary:
      '`items` ends up beside an `anyOf` once a client has split `type: ["array", "null"]` into branches.',
    advice:
      'Give the array the one type `"array"` and let it be left out, or write an `anyOf` with `items` inside its branch.',
    errors: [/\.(?<keyword>items): missing field/, /\.items: field predicate failed/],
    evidence: [
      reported("t8y2/dbx/issues/6233", "through opencode, 2026-08"),
      reported("sbroenne/mcp-server-excel/issues/672", "through opencode, 2026-06"),
    ],
    examples: args({ anyOf: [{ type: "array" }, NULL], items: STRING }, { anyOf: [STRINGS, NULL] }),
    enter(node, view): undefined {
      if (node.items === undefined || node.anyOf === undefined || node.type !== undefined) return;
      view.block((at) => `${at} reaches it as a union with \`items\` outside the array's branch`);
    },
  },
  {
    id: "gemini/enum-type",
    cause: "untyped",
    severity: "warning",
    title: 'An `enum` of strings without `type: "string"` beside it fails the request',
    advice: 'Put `type: "string"` beside the `enum`.',
    errors: [/\.(?<keyword>enum): only allowed for STRING type/],
    evidence: [
      reported("musistudio/llms/pull/20", "2025"),
      reported("nanbingxyz/5ire/issues/218", "2025-05"),
    ],
    examples: args({ enum: ["a"] }, { ...STRING, enum: ["a"] }),
    enter(node, view): undefined {
      if (node.type === undefined && listOf(node.enum).some((value) => typeof value === "string"))
        view.block((at) => `${at} has an \`enum\` and no \`type\``);
    },
  },
  {
    id: "gemini/empty-enum-value",
    cause: "empty-enum-value",
    title: "An empty string in an `enum` fails the request",
    errors: [/\.enum\[\d+\]: cannot be empty/],
    evidence: [
      reported("sbroenne/mcp-server-excel/issues/607", "2026-04"),
      reported("google-gemini/gemini-cli/issues/3401", "2025-07"),
    ],
    enter: rejects(
      (node) => listOf(node.enum).includes("") && ((at) => `the \`enum\` of ${at} holds an empty string`),
    ),
  },
  {
    id: "gemini/object-keywords",
    cause: "untyped",
    title: '`properties` or `required` without `type: "object"` beside it fails the request',
    advice: 'Put `type: "object"` beside them, in each branch of a union too, or remove them.',
    errors: [/\.(?<keyword>properties|required): only allowed for OBJECT type/],
    evidence: [reported("anomalyco/opencode/issues/11889", "2026-02"), ROOT_BRANCHES],
    examples: args({ properties: { x: NUMBER } }, POINT),
    enter(node, view): undefined {
      if (node.type === "object" || Array.isArray(node.type) || !(node.properties || node.required)) return;
      const found = ["properties", "required"].filter(
        (keyword) => Object.keys(node[keyword] ?? {}).length > 0,
      );
      if (found.length === 0) return;
      const untyped = isSplitTypeList(node) ? "type-list" : undefined;
      const cause = node.type === undefined ? untyped : "unsupported-keyword";
      view.block((at) => `${at} has ${codeList(found)} without \`type: "object"\``, { cause });
    },
  },
  {
    id: "gemini/required-undeclared",
    cause: "undeclared-required",
    title: "A name in `required` that is not among the `properties` beside it fails the request",
    errors: [/\.required\[\d+\]: property is not defined/],
    evidence: [ROOT_BRANCHES],
    enter: rejects(undeclaredRequired),
  },
  {
    id: "gemini/format",
    cause: "unknown-format",
    title: "A string with any `format` but `enum` or `date-time` failed the request",
    errors: [/only 'enum' and 'date-time' are supported for STRING type/],
    evidence: [
      reported("google-gemini/gemini-cli/issues/3178", "2025-07"),
      reported("confluentinc/mcp-confluent/issues/20", "2025-04"),
    ],
    versions: { removed: "unknown" },
    enter: rejects((node) => node.type === "string" && formatOutside(FORMATS, node)),
  },
  {
    id: "gemini/bare-object",
    cause: "bare-object",
    title: "An object whose `properties` were absent or empty failed the request",
    advice: "Declare its properties, or take the value as JSON text.",
    errors: [/properties: should be non-empty for OBJECT type/],
    evidence: [
      reported("MarkusPfundstein/mcp-obsidian/issues/21", "2025-03"),
      reported("CherryHQ/cherry-studio/issues/3270", "2025-03"),
    ],
    versions: { removed: "unknown" },
    examples: args({ type: "object" }, POINT),
    enter: rejects(({ type, properties }, view) => {
      const isEmpty = type === "object" && Object.keys(properties ?? {}).length === 0;
      return isEmpty && !view.tool.parameterless && bareObject({ type }, view);
    }),
  },
]);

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
    enter: rejects((node) => isTypeless(node) && ((at) => `it needs a \`type\` on ${at}`)),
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

export const gemini: Stage = {
  label: "Gemini API (parameters)",
  kind: "provider",
  version: "2026-09",
  about: "The older `parameters` field of a function declaration.",
  rules: GEMINI_RULES,
  certainty: unknownWhere(isUndocumented),
  enters: keywordSet("properties items anyOf"),
};

export const vertex: Stage = {
  ...gemini,
  label: "Vertex AI",
  version: "2026-03",
  about:
    "What Vertex AI, and the documented subset, ask of `parameters` beyond what the Gemini API is seen to.",
  rules: VERTEX_RULES,
  certainty: "inferred",
};

export const geminiJsonSchema: Stage = {
  label: "Gemini API",
  kind: "provider",
  version: "2026-09",
  about: "The `parametersJsonSchema` field, which takes JSON Schema. Its limits on a schema are unknown.",
  rules: rejections([TOOL_COUNT, TOOL_NAME]),
  certainty: "inferred",
};
