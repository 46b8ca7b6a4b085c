import { isObject, listOf, omit } from "../../json/value.ts";
import { NULL_BRANCH, POINT, POINT_REF, STRINGS } from "../../rules/common-examples.ts";
import { cite } from "../../rules/evidence.ts";
import { args, NUMBER, outputs, STRING } from "../../rules/examples.ts";
import { COMBINATORS } from "../../schema/walk.ts";
import { KEYWORDS_DROPPED, parametersDropped, REQUIRED_PRUNED, ROOT_CLOSED } from "../common-rules.ts";
import { dropKeywords, hasAny, hasNoProperties, isNullBranch, keywordSet } from "../keywords.ts";
import { LIST_REJECTED } from "../sdk/list.ts";
import { type ClientRule, HARMLESS, type Stage, withDefaults } from "../stage.ts";
import { ANSWER_IN_TEXT } from "../steps/content.ts";
import { replaceInvalid } from "../steps/names.ts";
import { keepSubset, OPENCODE_TRANSFORM, SUBSET_RULES } from "./schema-subset.ts";

const CATALOG = cite(
  "recorded",
  "anomalyco/opencode/blob/1f538f02a533c8f2b853fb1258ad50d98dcb6e36/packages/opencode/src/mcp/catalog.ts",
  "opencode 1.19.5",
);

const rootClosed: ClientRule = {
  id: "opencode/root-closed",
  ...ROOT_CLOSED,
  title: "The root gets `additionalProperties: false`, whatever it had",
  evidence: [CATALOG],
};

const COMMON_RULES = withDefaults(HARMLESS, [
  {
    id: "opencode/output-retried",
    title: "A rejected output schema is left out",
    summary:
      "When the SDK rejects the list over the shape of an output schema, or a dangling `$ref` in one, the tools are listed again without their output schemas.",
    evidence: [{ ...CATALOG, grade: "source-read" }],
    examples: outputs(POINT_REF, POINT),
    recovers: ({ schema, rule, cause }) =>
      schema === "output" && (rule.id === LIST_REJECTED || cause === "dangling-ref"),
  },
  {
    id: "opencode/name",
    title: "A tool is named `<server>_<tool>`, with `_` for anything but letters, digits and `-`",
    evidence: [CATALOG],
    name: (name, server) => replaceInvalid(`${server}_${name}`),
  },
  {
    id: "opencode/result",
    ...ANSWER_IN_TEXT,
    summary:
      "The model is given `structuredContent` as JSON text where a result has it and is not an error, and else `content`.",
    evidence: [{ ...CATALOG, grade: "source-read" }],
    result(draft) {
      const { content = [], structuredContent, isError } = draft.result;
      draft.given = structuredContent && !isError ? JSON.stringify(structuredContent) : content;
    },
  },
]);

const GOOGLE_KEYWORDS = keywordSet(
  "type description properties required items enum format minLength anyOf oneOf allOf",
);
const TYPE_KEYWORDS = keywordSet(
  "type properties items prefixItems enum const $ref additionalProperties patternProperties required not if then else anyOf oneOf allOf",
);

const GOOGLE_RULES = withDefaults({ harm: "model-misled" }, [
  {
    id: "opencode/gemini-no-parameters",
    ...parametersDropped("additionalProperties"),
    title: "A root with no properties is sent with no parameters, even if it has branches",
  },
  {
    id: "opencode/gemini-enum",
    cause: "non-string-enum",
    title: "The values of an `enum` become strings, and so does a numeric `type` written before it",
    advice: "Accept the values as strings too, or use bounds in place of a numeric `enum`.",
    examples: args({ ...NUMBER, enum: [1, 2] }, { ...NUMBER, minimum: 1, maximum: 2 }),
    enter(node, view) {
      const values = listOf(node.enum);
      if (values.every((value) => typeof value === "string")) return undefined;
      const keywords = Object.keys(node);
      const isNumeric = node.type === "integer" || node.type === "number";
      const retyped = isNumeric && keywords.indexOf("type") < keywords.indexOf("enum");
      view.report((at) => `tells the model that the values of ${at} are strings`);
      const texts = values.map((value) =>
        typeof value === "object" ? JSON.stringify(value) : String(value),
      );
      return { ...node, enum: texts, ...(retyped && { type: "string" }) };
    },
  },
  { id: "opencode/gemini-required-pruned", ...REQUIRED_PRUNED },
  {
    id: "opencode/gemini-string-items",
    cause: "array-without-items",
    title: "An array whose `items` is missing or says nothing becomes an array of strings",
    enter(node, view) {
      if (node.type !== "array" || hasAny(node, COMBINATORS)) return undefined;
      const items = node.items ?? {};
      if (!isObject(items) || hasAny(items, TYPE_KEYWORDS)) return undefined;
      view.report((at) => `tells the model that ${at} holds strings, because its items have no type`);
      return { ...node, items: { ...items, type: "string" } };
    },
  },
  {
    id: "opencode/gemini-ref-erased",
    cause: "unfollowed-ref",
    title: "A `$ref` is erased",
    enter(node, view) {
      if (node.$ref === undefined) return undefined;
      view.report((at) => `erases the \`$ref\` of ${at}, so the model never sees what it refers to`);
      return omit(node, "$ref");
    },
  },
  {
    id: "opencode/gemini-bare-object",
    cause: "bare-object",
    title: "An object loses its branches",
    summary:
      "An object with no `properties` keeps only its type and description, so a union beside them is erased.",
    advice:
      "Declare the properties that the branches share on the object itself, or add `additionalProperties: true`.",
    evidence: [
      OPENCODE_TRANSFORM,
      cite(
        "source-read",
        "vercel/ai/blob/01e9e3d837bb18d9286421450c61b13622f7431e/packages/google/src/convert-json-schema-to-openapi-schema.ts",
        "@ai-sdk/google",
      ),
    ],
    examples: args({ type: "object", anyOf: [POINT] }, POINT),
    enter(node, view) {
      if (node.type !== "object" || !hasNoProperties(node) || node.additionalProperties) return undefined;
      if (hasAny(node, COMBINATORS))
        view.report((at) => `erases the branches of ${at}, because it is an object with no \`properties\``);
      else if (hasAny(node, ["properties", "required"])) view.note((at) => `shows ${at} as a bare object`);
      else return undefined;
      return omit(node, "properties", "required", ...COMBINATORS);
    },
  },
  {
    id: "opencode/gemini-keywords",
    ...KEYWORDS_DROPPED,
    summary:
      "Only the structural keywords, `description`, `enum`, `format` and `minLength` are kept. `const` becomes an `enum`.",
    enter(given, view) {
      const node = given.const === undefined ? given : { enum: [given.const], ...omit(given, "const") };
      if (node !== given) view.note((at) => `writes the \`const\` of ${at} as an \`enum\``);
      const hasNoMembers =
        typeof node.type === "string" && node.type !== "object" && !hasAny(node, COMBINATORS);
      const drops = (keyword: string): boolean =>
        !GOOGLE_KEYWORDS.has(keyword) ||
        (!node[keyword] && keyword !== "minLength") ||
        (hasNoMembers && (keyword === "properties" || keyword === "required"));
      return dropKeywords(node, Object.keys(node).filter(drops), view) ?? node;
    },
  },
  {
    id: "opencode/gemini-boolean-schema",
    cause: "boolean-schema",
    title: '`true` or `false` as a schema becomes `type: "boolean"`',
    examples: args({ type: "array", items: true }, STRINGS),
    boolean(view) {
      view.report((at) => `tells the model that ${at} is a boolean, because its schema is one`);
      return { type: "boolean", properties: {} };
    },
  },
  {
    id: "opencode/gemini-type-array",
    cause: "type-list",
    title: "A list of types loses its null",
    summary:
      "A list of types becomes an `anyOf` of bare types, without null, in place of any `anyOf` that was there.",
    advice: "Write an `anyOf` with one branch for each type.",
    examples: args({ type: ["string", "object"], anyOf: [STRING, POINT] }, { anyOf: [STRING, POINT] }),
    leave(node, view) {
      if (!Array.isArray(node.type)) return undefined;
      const anyOf = node.type.filter((type) => type !== "null").map((type) => ({ type }));
      if (node.anyOf && anyOf.length > 0)
        view.report((at) => `replaces the branches of ${at} with its bare types`);
      else if (anyOf.length < node.type.length)
        view.report((at) => `does not tell the model that ${at} may be null`, { harm: "model-told-less" });
      else view.note((at) => `writes the types of ${at} as an \`anyOf\``);
      return anyOf.length > 0 ? { ...omit(node, "type"), anyOf } : { ...node, type: "null" };
    },
  },
  {
    id: "opencode/gemini-nullable",
    title: "A null branch becomes `nullable`",
    examples: NULL_BRANCH,
    leave(node, view) {
      if (!listOf(node.anyOf).some(isNullBranch)) return undefined;
      const anyOf = listOf(node.anyOf).filter((branch) => !isNullBranch(branch));
      const [only] = anyOf;
      view.note((at) => `writes the null branch of ${at} as \`nullable\``);
      const branches = anyOf.length === 1 && isObject(only) ? only : { anyOf };
      return { ...omit(node, "anyOf"), nullable: true, ...branches };
    },
  },
]);

export const opencode: Stage = {
  label: "opencode",
  kind: "agent",
  version: "1.19.5",
  about: "With Anthropic's provider; an OpenAI-compatible one is sent the same. It checks no arguments.",
  evidence: [OPENCODE_TRANSFORM],
  rules: [...COMMON_RULES, rootClosed],
  certainty: "observed",
  resultCertainty: "inferred",
  javascript: true,
};

export const opencodeGoogle: Stage = {
  ...opencode,
  label: "opencode (Google)",
  about: "With Google's provider and a Gemini model.",
  rules: [...COMMON_RULES, ...GOOGLE_RULES],
};

export const opencodeOpenai: Stage = {
  ...opencode,
  label: "opencode (OpenAI)",
  about: "With OpenAI's provider, where it follows most of Codex's rules.",
  rules: [
    ...COMMON_RULES,
    rootClosed,
    ...SUBSET_RULES,
    {
      id: "opencode/openai-keywords",
      ...KEYWORDS_DROPPED,
      summary:
        "Only the structural keywords, `description` and `enum` are kept: no `default`, `format`, `pattern` or bound.",
      enter: keepSubset(),
    },
  ],
};
