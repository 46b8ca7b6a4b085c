import { type Json, type JsonObject, jsonTypeOf, listOf, omit } from "../../json/value.ts";
import { cite } from "../../rules/evidence.ts";
import { args, NUMBER } from "../../rules/examples.ts";
import { allowsType, declaredTypes } from "../../schema/types.ts";
import { code } from "../../text.ts";
import { dropKeywords, hasAny, hasType, isTypeless, keywordSet } from "../keywords.ts";
import { type ClientRule, withDefaults } from "../stage.ts";

export const CODEX_SOURCE = "openai/codex/tree/339e981ba71b131eae3e2086a22b143f455a8cb8/codex-rs/tools/src";
export const CODEX = cite("recorded", CODEX_SOURCE, "Codex 0.177.3");
export const OPENCODE_TRANSFORM = cite(
  "recorded",
  "anomalyco/opencode/blob/3a70320f51d7256ad486087d81d58ab44d6af03d/packages/opencode/src/provider/transform.ts",
  "opencode 1.19.5",
);
const BOTH = [CODEX, OPENCODE_TRANSFORM];

const SUBSET_KEYWORDS =
  "type description enum items properties required additionalProperties anyOf oneOf allOf $ref $defs definitions";

/** An `enter` hook that drops all keywords but those of the subset, and these. */
export function keepSubset(...more: string[]): ClientRule["enter"] {
  const kept = keywordSet([SUBSET_KEYWORDS, ...more].join(" "));
  const isDropped = (keyword: string): boolean => !kept.has(keyword);
  return (node, view) => dropKeywords(node, Object.keys(node).filter(isDropped), view);
}

/** A node with no `type` gets the first of these types for which it has a keyword. */
export const TYPE_HINTS = [
  ["object", keywordSet("properties required additionalProperties")],
  ["array", keywordSet("items prefixItems")],
  ["string", keywordSet("enum format")],
  ["number", keywordSet("minimum maximum exclusiveMinimum exclusiveMaximum multipleOf")],
] as const;

/** Removes from `type` the names that JSON Schema does not define. */
function withKnownTypes(node: JsonObject): JsonObject {
  const { type } = node;
  if (type === undefined) return node;
  const known = declaredTypes({ type }) ?? [];
  if (known.length === 0) return omit(node, "type");
  if (typeof type === "string") return node;
  return { ...node, type: known.length === 1 ? (known[0] as Json) : known };
}

/** The rules by which Codex, and opencode for OpenAI models, reduce a schema to a small subset of JSON Schema. */
export const SUBSET_RULES = withDefaults({ harm: "model-misled", evidence: BOTH }, [
  {
    id: "codex/boolean-schema",
    cause: "boolean-schema",
    title: "`true` or `false` as a schema becomes a string",
    boolean(view) {
      if (view.keyword === "additionalProperties") return undefined;
      view.report((at) => `tells the model that ${at} is a string, because its schema is a boolean`);
      return { type: "string" };
    },
  },
  {
    id: "codex/const-to-enum",
    title: "`const` becomes an `enum`",
    examples: args({ const: "a" }, { enum: ["a"] }),
    enter(node, view) {
      if (node.const === undefined) return undefined;
      view.note((at) => `writes the \`const\` of ${at} as an \`enum\``);
      return { ...omit(node, "const"), enum: [node.const] };
    },
  },
  {
    id: "codex/type-inferred",
    cause: "untyped",
    title: "A type is guessed",
    summary: "A schema with no type gets one from its keywords. Any `enum` or `const` counts as a string.",
    advice: "Give it the `type` that it has.",
    examples: args({ enum: [1, 2] }, { ...NUMBER, enum: [1, 2] }),
    enter(given, view) {
      const node = withKnownTypes(given);
      const type = isTypeless(node) && TYPE_HINTS.find(([, hints]) => hasAny(node, hints))?.[0];
      if (!type) return node;
      const isWrong = listOf(node.enum).some((value) => !allowsType([type], jsonTypeOf(value)));
      const clause = (at: string): string => `gives ${at} the type ${code(type)}`;
      if (isWrong) view.report((at) => `${clause(at)}, which not all of its values have`);
      else view.note(clause);
      return { type, ...node };
    },
  },
  {
    id: "codex/typeless-emptied",
    cause: "untyped",
    title: "A schema with no sign of a type becomes `{}`, and loses its description",
    enter(node, view) {
      if (!isTypeless(node) || Object.keys(node).length === 0) return undefined;
      const lost = node.description ? ", description included" : "";
      view.report((at) => `empties the schema of ${at}${lost}, because it has no type`, {
        harm: lost ? "model-misled" : "model-told-less",
      });
      return {};
    },
  },
  {
    id: "codex/default-children",
    cause: "array-without-items",
    title: "Missing `items` become strings",
    summary:
      "An array with no `items` becomes an array of strings, and an object with no `properties` gets empty ones.",
    enter(node, view) {
      const lacksItems = node.items === undefined && hasType(node, "array");
      const lacksProperties = node.properties === undefined && hasType(node, "object");
      if (lacksItems)
        view.report((at) => `tells the model that ${at} holds strings, because it has no \`items\``);
      else if (lacksProperties) view.note((at) => `adds empty \`properties\` to ${at}`);
      else return undefined;
      return {
        ...node,
        ...(lacksItems && { items: { type: "string" } }),
        ...(lacksProperties && { properties: {} }),
      };
    },
  },
]);
