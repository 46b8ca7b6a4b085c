import { isObject, type Json, type JsonObject, omit } from "../../json/value.ts";
import {
  ANY_RESULT,
  ANY_TOOL,
  BOUND,
  NO_ITEMS,
  NULL_BRANCH,
  OPEN_ROOT,
  POINT,
  POINT_REF,
  REF,
  ROOT_UNION,
  STRINGS,
  UNDECLARED_REQUIRED,
} from "../../rules/common-examples.ts";
import { cite } from "../../rules/evidence.ts";
import { args, NUMBER, outputs, STRING } from "../../rules/examples.ts";
import { COMBINATORS, propertiesOf } from "../../schema/walk.ts";
import { closeRoot, isUnconstrained, keepKeywords, pruneRequired } from "../keywords.ts";
import { type ClientRule, hasAny, keywordSet, listOf } from "../rule.ts";
import { LIST_REJECTED } from "../sdk/list.ts";
import type { Stage } from "../stage.ts";
import { OPENCODE_TRANSFORM, SUBSET_KEYWORDS, SUBSET_RULES } from "./schema-subset.ts";

const CATALOG = cite(
  "recorded",
  "anomalyco/opencode/blob/1f538f02a533c8f2b853fb1258ad50d98dcb6e36/packages/opencode/src/mcp/catalog.ts",
  "opencode 1.19.5",
);

const opencodeName: ClientRule = {
  id: "opencode/name",
  cause: "client-habit",
  harm: "none",
  title: "A tool is named `<server>_<tool>`, with `_` for anything but letters, digits and `-`",
  evidence: [CATALOG],
  examples: ANY_TOOL,
  name: (name, server) => `${server}_${name}`.replace(/[^\w-]/g, "_"),
};

const rootClosed: ClientRule = {
  id: "opencode/root-closed",
  cause: "open-root",
  harm: "model-misled",
  title: "The root gets `additionalProperties: false`, whatever it had",
  evidence: [CATALOG],
  examples: OPEN_ROOT,
  tool: closeRoot,
};

const retry: ClientRule = {
  id: "opencode/output-retried",
  cause: "client-habit",
  harm: "none",
  title: "A rejected output schema is left out",
  summary:
    "When the SDK rejects the list over the shape of an output schema, or a dangling `$ref` in one, the tools are listed again without their output schemas.",
  evidence: [{ ...CATALOG, grade: "source-read" }],
  examples: outputs(POINT_REF, POINT),
  recovers: ({ schema, rule, cause }) =>
    schema === "output" && (rule.id === LIST_REJECTED || cause === "dangling-ref"),
};

const structuredGiven: ClientRule = {
  id: "opencode/result",
  cause: "client-habit",
  harm: "none",
  title: "The model is given `structuredContent`",
  summary:
    "The model is given `structuredContent` as JSON text where a result has it and is not an error, and else `content`.",
  evidence: [{ ...CATALOG, grade: "source-read" }],
  examples: ANY_RESULT,
  result(draft) {
    const { content = [], structuredContent, isError } = draft.result;
    draft.given = structuredContent && !isError ? JSON.stringify(structuredContent) : content;
  },
};

const COMMON_RULES = [retry, opencodeName, structuredGiven];

const OPENAI_KEYWORDS = keywordSet(SUBSET_KEYWORDS);

const openaiKeywords: ClientRule = {
  id: "opencode/openai-keywords",
  cause: "dropped-keyword",
  harm: "model-told-less",
  title: "Keywords are dropped",
  summary:
    "Only the structural keywords, `description` and `enum` are kept: no `default`, `format`, `pattern` or bound.",
  evidence: [OPENCODE_TRANSFORM],
  examples: BOUND,
  enter: (node, view) => keepKeywords(node, (keyword) => OPENAI_KEYWORDS.has(keyword), view),
};

const GOOGLE_KEYWORDS = keywordSet(
  "type description properties required items enum format minLength anyOf oneOf allOf",
);
const SHAPES_ITEMS = keywordSet(
  "type properties items prefixItems enum const $ref additionalProperties patternProperties required not if then else anyOf oneOf allOf",
);

const isNull = (branch: Json): boolean => isObject(branch) && branch.type === "null";
const isBareObject = (node: JsonObject): boolean =>
  node.type === "object" && Object.keys(propertiesOf(node)).length === 0;

const OPENCODE_GOOGLE_RULES: ClientRule[] = [
  {
    id: "opencode/gemini-no-parameters",
    cause: "root-union",
    harm: "model-misled",
    title: "A root with no properties is sent with no parameters, even if it has branches",
    evidence: [OPENCODE_TRANSFORM],
    examples: ROOT_UNION,
    tool(schema, view) {
      if (!isBareObject(schema)) return undefined;
      const takesSome = !isUnconstrained(
        omit(schema, "type", "properties", "required", "additionalProperties"),
      );
      view.rewrote(
        takesSome ? "model-misled" : "none",
        () => "shows this tool with no parameters, because its root has no `properties`",
      );
      return null;
    },
  },
  {
    id: "opencode/gemini-enum",
    cause: "non-string-enum",
    harm: "model-misled",
    title: "The values of an `enum` become strings, and so does a numeric `type` written before it",
    advice: "Accept the values as strings too, or use bounds in place of a numeric `enum`.",
    evidence: [OPENCODE_TRANSFORM],
    examples: args({ ...NUMBER, enum: [1, 2] }, { ...NUMBER, minimum: 1, maximum: 2 }),
    enter(node, view) {
      const values = listOf(node.enum);
      if (values.every((value) => typeof value === "string")) return undefined;
      const keywords = Object.keys(node);
      const isNumeric = node.type === "integer" || node.type === "number";
      const retyped = isNumeric && keywords.indexOf("type") < keywords.indexOf("enum");
      view.rewrote("model-misled", (at) => `tells the model that the values of ${at} are strings`);
      const texts = values.map((value) =>
        isObject(value) || Array.isArray(value) ? JSON.stringify(value) : String(value),
      );
      return { ...node, enum: texts, ...(retyped && { type: "string" }) };
    },
  },
  {
    id: "opencode/gemini-required-pruned",
    cause: "undeclared-required",
    harm: "model-misled",
    title: "A name in `required` that `properties` lacks is dropped",
    evidence: [OPENCODE_TRANSFORM],
    examples: UNDECLARED_REQUIRED,
    enter: pruneRequired,
  },
  {
    id: "opencode/gemini-string-items",
    cause: "array-without-items",
    harm: "model-misled",
    title: "An array whose `items` is missing or says nothing becomes an array of strings",
    evidence: [OPENCODE_TRANSFORM],
    examples: NO_ITEMS,
    enter(node, view) {
      if (node.type !== "array" || hasAny(node, COMBINATORS)) return undefined;
      const items = node.items ?? {};
      if (!isObject(items) || hasAny(items, SHAPES_ITEMS)) return undefined;
      view.rewrote(
        "model-misled",
        (at) => `tells the model that ${at} holds strings, because its items have no type`,
      );
      return { ...node, items: { ...items, type: "string" } };
    },
  },
  {
    id: "opencode/gemini-ref-erased",
    cause: "unfollowed-ref",
    harm: "model-misled",
    title: "A `$ref` is erased",
    evidence: [OPENCODE_TRANSFORM],
    examples: REF,
    enter(node, view) {
      if (node.$ref === undefined) return undefined;
      view.rewrote(
        "model-misled",
        (at) => `erases the \`$ref\` of ${at}, so the model never sees what it refers to`,
      );
      return omit(node, "$ref");
    },
  },
  {
    id: "opencode/gemini-bare-object",
    cause: "bare-object",
    harm: "model-misled",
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
      if (!isBareObject(node) || node.additionalProperties) return undefined;
      const rest = omit(node, "properties", "required", ...COMBINATORS);
      if (hasAny(node, COMBINATORS)) {
        view.rewrote(
          "model-misled",
          (at) => `erases the branches of ${at}, because it is an object with no \`properties\``,
        );
      } else if (hasAny(node, ["properties", "required"])) {
        view.rewrote("none", (at) => `shows ${at} as a bare object`);
      }
      return rest;
    },
  },
  {
    id: "opencode/gemini-keywords",
    cause: "dropped-keyword",
    harm: "model-told-less",
    title: "Keywords are dropped",
    summary:
      "Only the structural keywords, `description`, `enum`, `format` and `minLength` are kept. `const` becomes an `enum`.",
    evidence: [OPENCODE_TRANSFORM],
    examples: BOUND,
    enter(given, view) {
      const node = given.const === undefined ? given : { enum: [given.const], ...omit(given, "const") };
      if (node !== given) view.rewrote("none", (at) => `writes the \`const\` of ${at} as an \`enum\``);
      const hasNoMembers =
        typeof node.type === "string" && node.type !== "object" && !hasAny(node, COMBINATORS);
      const keeps = (keyword: string): boolean =>
        GOOGLE_KEYWORDS.has(keyword) &&
        (Boolean(node[keyword]) || keyword === "minLength") &&
        !(hasNoMembers && (keyword === "properties" || keyword === "required"));
      return keepKeywords(node, keeps, view) ?? node;
    },
  },
  {
    id: "opencode/gemini-boolean-schema",
    cause: "boolean-schema",
    harm: "model-misled",
    title: '`true` or `false` as a schema becomes `type: "boolean"`',
    evidence: [OPENCODE_TRANSFORM],
    examples: args({ type: "array", items: true }, STRINGS),
    boolean(view) {
      view.rewrote(
        "model-misled",
        (at) => `tells the model that ${at} is a boolean, because its schema is one`,
      );
      return { type: "boolean", properties: {} };
    },
  },
  {
    id: "opencode/gemini-type-array",
    cause: "type-list",
    harm: "model-misled",
    title: "A list of types loses its null",
    summary:
      "A list of types becomes an `anyOf` of bare types, without null, in place of any `anyOf` that was there.",
    advice: "Write an `anyOf` with one branch for each type.",
    evidence: [OPENCODE_TRANSFORM],
    examples: args({ type: ["string", "object"], anyOf: [STRING, POINT] }, { anyOf: [STRING, POINT] }),
    leave(node, view) {
      if (!Array.isArray(node.type)) return undefined;
      const anyOf = node.type.filter((type) => type !== "null").map((type) => ({ type }));
      if (node.anyOf && anyOf.length > 0)
        view.rewrote("model-misled", (at) => `replaces the branches of ${at} with its bare types`);
      else if (anyOf.length < node.type.length)
        view.rewrote("model-told-less", (at) => `does not tell the model that ${at} may be null`);
      else view.rewrote("none", (at) => `writes the types of ${at} as an \`anyOf\``);
      return anyOf.length > 0 ? { ...omit(node, "type"), anyOf } : { ...node, type: "null" };
    },
  },
  {
    id: "opencode/gemini-nullable",
    cause: "client-habit",
    harm: "none",
    title: "A null branch becomes `nullable`",
    evidence: [OPENCODE_TRANSFORM],
    examples: NULL_BRANCH,
    leave(node, view) {
      if (!listOf(node.anyOf).some(isNull)) return undefined;
      const anyOf = listOf(node.anyOf).filter((branch) => !isNull(branch));
      const [only] = anyOf;
      view.rewrote("none", (at) => `writes the null branch of ${at} as \`nullable\``);
      return {
        ...omit(node, "anyOf"),
        nullable: true,
        ...(anyOf.length === 1 && isObject(only) ? only : { anyOf }),
      };
    },
  },
];

export const opencode: Stage = {
  label: "opencode",
  kind: "agent",
  version: "1.19.5",
  about: "With Anthropic's provider; an OpenAI-compatible one is sent the same. It checks no arguments.",
  rules: [...COMMON_RULES, rootClosed],
  certainty: "observed",
  resultCertainty: "inferred",
  javascript: true,
};

export const opencodeGoogle: Stage = {
  label: "opencode (Google)",
  kind: "agent",
  version: "1.19.5",
  about: "With Google's provider and a Gemini model.",
  rules: [...COMMON_RULES, ...OPENCODE_GOOGLE_RULES],
  certainty: "observed",
  resultCertainty: "inferred",
  javascript: true,
};

export const opencodeOpenai: Stage = {
  label: "opencode (OpenAI)",
  kind: "agent",
  version: "1.19.5",
  about: "With OpenAI's provider, where it follows most of Codex's rules.",
  rules: [...COMMON_RULES, rootClosed, ...SUBSET_RULES, openaiKeywords],
  certainty: "observed",
  resultCertainty: "inferred",
  javascript: true,
};
