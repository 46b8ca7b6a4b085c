import { type Json, type JsonObject, jsonTypeOf, omit } from "../../json/value.ts";
import { allowsType, declaredTypes } from "../../schema/types.ts";
import { code } from "../../text.ts";
import { cite, NO_ACTION, OBSERVED } from "../evidence.ts";
import { hasType, isTypeless } from "../keywords.ts";
import { ITEMS_ADVICE } from "../refusals.ts";
import { type ClientRule, hasAny, keywordSet, listOf } from "../rule.ts";

export const CODEX_SOURCE = "openai/codex/tree/339e981ba71b131eae3e2086a22b143f455a8cb8/codex-rs/tools/src";
export const CODEX = cite("recorded", CODEX_SOURCE, "Codex 0.177.3");
export const OPENCODE_TRANSFORM = cite(
  "recorded",
  "anomalyco/opencode/blob/3a70320f51d7256ad486087d81d58ab44d6af03d/packages/opencode/src/provider/transform.ts",
  "opencode 1.19.5",
);
const BOTH = { evidence: [CODEX, OPENCODE_TRANSFORM], ...OBSERVED };

export const LOST_KEYWORD_ADVICE = "Repeat in the description what the model needs to know.";
export const LOWERED_KEYWORDS =
  "type description enum items properties required additionalProperties anyOf oneOf allOf $ref $defs definitions";

/** The first of these whose keywords a typeless node has gives it its type. */
export const TYPE_CLUES = [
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
export const LOWERING_RULES: ClientRule[] = [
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
