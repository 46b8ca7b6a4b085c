import { isObject, type Json, type JsonObject, jsonTypeOf, omit } from "../../json/value.ts";
import { allowsType, declaredTypes } from "../../schema/types.ts";
import { isSchema } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import { cite, INFERRED, NO_ACTION, OBSERVED, OUTDATED, reported } from "../evidence.ts";
import { addRootProperties, hasType, isTypeless, keepKeywords } from "../keywords.ts";
import { ITEMS_ADVICE } from "../refusals.ts";
import { hasAny, keywordSet, listOf, type Rule } from "../rule.ts";

const SOURCE = "openai/codex/tree/339e981ba71b131eae3e2086a22b143f455a8cb8/codex-rs/tools/src";
export const CODEX = cite("recorded", SOURCE, "Codex 0.177.3");
export const OPENCODE_TRANSFORM = cite(
  "recorded",
  "anomalyco/opencode/blob/3a70320f51d7256ad486087d81d58ab44d6af03d/packages/opencode/src/provider/transform.ts",
  "opencode 1.19.5",
);
const BOTH = { evidence: [CODEX, OPENCODE_TRANSFORM], ...OBSERVED };

export const LOST_KEYWORD_ADVICE = "Repeat in the description what the model needs to know.";
export const LOWERED_KEYWORDS =
  "type description enum items properties required additionalProperties anyOf oneOf allOf $ref $defs definitions";
const CODEX_KEYWORDS = keywordSet(`${LOWERED_KEYWORDS} minItems encrypted`);

/** The first of these whose keywords a typeless node has gives it its type. */
const TYPE_CLUES = [
  ["object", keywordSet("properties required additionalProperties")],
  ["array", keywordSet("items prefixItems")],
  ["string", keywordSet("enum format")],
  ["number", keywordSet("minimum maximum exclusiveMinimum exclusiveMaximum multipleOf")],
] as const;

/** A `type` cut down to the names that JSON Schema has. */
function withKnownTypes(node: JsonObject): JsonObject {
  const { type } = node;
  if (type === undefined) return node;
  const known = declaredTypes({ type }) ?? [];
  if (known.length === 0) return omit(node, "type");
  if (typeof type === "string") return node;
  return { ...node, type: known.length === 1 ? (known[0] as Json) : known };
}

/** How Codex, and opencode for OpenAI models, fit a schema into a small subset. */
export const LOWERING_RULES: Rule[] = [
  {
    id: "codex/boolean-schema",
    cause: "boolean-schema",
    title: "A boolean schema becomes a string",
    summary: "`true` or `false` as a schema becomes a string.",
    advice: "Write a schema with a `type`.",
    ...BOTH,
    boolean(view) {
      if (view.keyword === "additionalProperties") return undefined;
      view.rewrote(
        "misleading",
        (at) => `tells the model that ${at} is a string, because its schema is a boolean`,
      );
      return { type: "string" };
    },
  },
  {
    id: "codex/const-to-enum",
    cause: "client-habit",
    title: "`const` becomes an `enum`",
    summary: "`const` becomes an `enum` of one value.",
    advice: NO_ACTION,
    ...BOTH,
    enter(node, view) {
      if (node.const === undefined) return undefined;
      view.rewrote("routine", (at) => `writes the \`const\` of ${at} as an \`enum\``);
      return { ...omit(node, "const"), enum: [node.const] };
    },
  },
  {
    id: "codex/type-inferred",
    cause: "untyped",
    title: "A type is guessed",
    summary: "A schema with no type gets one from its keywords. Any `enum` or `const` counts as a string.",
    advice: "Give it the `type` that it has.",
    ...BOTH,
    enter(given, view) {
      const node = withKnownTypes(given);
      const type = isTypeless(node) && TYPE_CLUES.find(([, clues]) => hasAny(node, clues))?.[0];
      if (!type) return node;
      const isWrong = listOf(node.enum).some((value) => !allowsType([type], jsonTypeOf(value)));
      const but = isWrong ? ", which not all of its values have" : "";
      view.rewrote(isWrong ? "misleading" : "routine", (at) => `gives ${at} the type ${code(type)}${but}`);
      return { type, ...node };
    },
  },
  {
    id: "codex/typeless-emptied",
    cause: "untyped",
    title: "An untyped schema is emptied",
    summary: "A schema with no sign of a type becomes `{}`, and loses its description.",
    advice: "Give it a `type`.",
    ...BOTH,
    enter(node, view) {
      if (!isTypeless(node) || Object.keys(node).length === 0) return undefined;
      const lost = node.description ? ", description included" : "";
      view.rewrote(
        lost ? "misleading" : "lossy",
        (at) => `empties the schema of ${at}${lost}, because it has no type`,
      );
      return {};
    },
  },
  {
    id: "codex/default-children",
    cause: "array-without-items",
    title: "Missing `items` become strings",
    summary:
      "An array with no `items` becomes an array of strings, and an object with no `properties` gets empty ones.",
    advice: ITEMS_ADVICE,
    ...BOTH,
    enter(node, view) {
      const lacksItems = node.items === undefined && hasType(node, "array");
      const lacksProperties = node.properties === undefined && hasType(node, "object");
      if (lacksItems)
        view.rewrote(
          "misleading",
          (at) => `tells the model that ${at} holds strings, because it has no \`items\``,
        );
      else if (lacksProperties) view.rewrote("routine", (at) => `adds empty \`properties\` to ${at}`);
      else return undefined;
      return {
        ...node,
        ...(lacksItems && { items: { type: "string" } }),
        ...(lacksProperties && { properties: {} }),
      };
    },
  },
];

export const codexName: Rule = {
  id: "codex/name",
  cause: "client-habit",
  title: "The name is respelled",
  summary:
    "In a tool's name, anything but letters and digits becomes `_`. The server's name goes in a namespace.",
  advice: NO_ACTION,
  evidence: [CODEX],
  ...OBSERVED,
  tool: (_, view) => view.rename(view.name.replace(/\W/g, "_")),
};

export const rootProperties: Rule = {
  id: "codex/root-properties",
  cause: "client-habit",
  title: "The root gets `properties`",
  summary: "A root with no `properties` gets empty ones, and so counts as an object if it has no type.",
  advice: NO_ACTION,
  evidence: [CODEX],
  ...OBSERVED,
  tool: addRootProperties,
};

export const codexOld: Rule = {
  id: "codex-old/typeless-to-string",
  cause: "untyped",
  title: "An untyped property used to become a string",
  summary: "Older builds told the model that `{}`, a bare `$ref` or a bare union is a string.",
  advice: "To serve those builds too, put a `type` on the property itself.",
  evidence: [
    cite(
      "source-read",
      "openai/codex/blob/9480e7ef368626d9ecd56aa8608150cc3bea7a63/codex-rs/tools/src/json_schema.rs",
      "before 2026-05",
    ),
    reported("openai/codex/issues/13768", "0.111.0"),
  ],
  ...OUTDATED,
  enter: (node, view) =>
    view.topProperty !== undefined &&
    node.type === undefined &&
    !TYPE_CLUES.some(([, clues]) => hasAny(node, clues)) &&
    node.const === undefined
      ? view.rewrote(
          "misleading",
          (at) => `0.111.0 told the model that ${at} is a string; 0.177.3 no longer does`,
        )
      : undefined,
};

const isText = (value: Json): boolean => typeof value === "string";

/** What Codex's parser takes for each keyword that it keeps. Null counts as absent. */
const PARSES: [keyword: string, fits: (value: Json) => boolean][] = [
  ["description", isText],
  ["required", (value) => Array.isArray(value) && value.every(isText)],
  ["enum", Array.isArray],
  ["properties", (value) => isObject(value) && Object.values(value).every(isSchema)],
];

export const CODEX_PARSING_RULES: Rule[] = [
  {
    id: "codex/keyword-allowlist",
    cause: "dropped-keyword",
    title: "Keywords are dropped",
    summary:
      "Only the structural keywords, `description`, `enum` and `minItems` are kept: no `default`, `format`, `pattern` or other bound.",
    advice: LOST_KEYWORD_ADVICE,
    evidence: [CODEX],
    ...OBSERVED,
    enter: (node, view) => keepKeywords(node, (keyword) => CODEX_KEYWORDS.has(keyword), view),
  },
  {
    id: "codex/tuple-dropped",
    cause: "tuple",
    title: "A tool with a tuple is dropped",
    summary: "A tool with a list of schemas under `items` is dropped.",
    advice: "Spell the tuple with `prefixItems`, or use an object.",
    evidence: [CODEX],
    ...OBSERVED,
    enter: (node, view) =>
      Array.isArray(node.items)
        ? view.block("tool-dropped", (at) => `the \`items\` of ${at} is a list`)
        : undefined,
  },
  {
    id: "codex/malformed-dropped",
    cause: "invalid-keyword",
    title: "A tool with a malformed keyword is dropped",
    summary:
      "A tool is dropped when a keyword that Codex keeps has the wrong kind of value, such as `required: true`.",
    advice: "Correct the keyword.",
    evidence: [cite("source-read", SOURCE, "2026")],
    ...INFERRED,
    enter(node, view): undefined {
      const bad = PARSES.find(([keyword, fits]) => node[keyword] != null && !fits(node[keyword]));
      if (bad) view.block("tool-dropped", (at) => `the ${code(bad[0])} of ${at} is malformed`);
    },
  },
];
