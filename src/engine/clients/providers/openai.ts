import { isObject, type Json } from "../../json/value.ts";
import { refsOf } from "../../schema/refs.ts";
import { COMBINATORS, forEachSubschema, propertiesOf, requiredOf, type Schema } from "../../schema/walk.ts";
import { lacksType, unknownWhere } from "../certainty.ts";
import { CONTRADICTED, cite, DISPUTED, INFERRED, OBSERVED, reported } from "../evidence.ts";
import { hasType } from "../keywords.ts";
import {
  ITEMS_ADVICE,
  overLimit,
  ROOT_UNION_ADVICE,
  refuseBareArray,
  refuseNameOver,
  refuseRootKeywords,
} from "../refusals.ts";
import { type ClientRule, keywordSet, listOf } from "../rule.ts";
import type { Stage } from "../stage.ts";
import { codeList } from "../wording.ts";

const DOCS = cite("vendor-docs", "https://developers.openai.com/api/docs/guides/structured-outputs", "2026");

const openaiName: ClientRule = {
  id: "openai/tool-name",
  cause: "tool-name",
  title: "A tool's name fails the request",
  summary: "A tool name that is not 1 to 64 letters, digits, `_` or `-` fails the request.",
  advice: "Rename the tool.",
  errors: [/Invalid 'tools\[\d+\]\.(?:function\.)?name': string (?:too long|does not match)/],
  evidence: [
    cite(
      "source-read",
      "openai/openai-node/blob/7b7d6ca71130d37ec09792c50056b47861f2eccf/src/resources/shared.ts",
      "openai-node 7.5.0",
    ),
  ],
  ...INFERRED,
  tool: refuseNameOver(64),
};

const openaiArrayWithoutItems: ClientRule = {
  id: "openai/array-without-items",
  cause: "array-without-items",
  title: "An array with no `items` fails the request",
  summary: "An array with no `items` fails the request.",
  advice: ITEMS_ADVICE,
  errors: [/array schema missing items/],
  evidence: [
    reported("spacelift-io/spacectl/issues/402", "2026-03"),
    reported("ruvnet/ruflo/issues/1294", "version unknown"),
  ],
  ...OBSERVED,
  enter: refuseBareArray,
};

const openaiRootCombinator: ClientRule = {
  id: "openai/root-combinator",
  cause: "root-union",
  title: "A root combinator fails the request",
  summary:
    "A combinator, `enum` or `not` at the root fails the request. GPT-5 and later are reported to accept unions.",
  advice: ROOT_UNION_ADVICE,
  errors: [/schema must have type 'object' and not have 'oneOf'/],
  evidence: [
    reported("langchain-ai/langchainjs/issues/9804", "GPT-4 and the o-series"),
    reported("BerriAI/litellm/pull/38792", "GPT-4 and the o-series"),
  ],
  ...DISPUTED,
  tool: refuseRootKeywords([...COMBINATORS, "enum", "not"]),
};

const openaiDanglingRef: ClientRule = {
  id: "openai/dangling-ref",
  cause: "dangling-ref",
  title: "A dangling `$ref` may fail the request",
  summary:
    "An OpenAI-compatible backend refused a request over a `$ref` with no target. Whether OpenAI does is unknown, so the simulated request goes through.",
  advice: "Restore the definition, or write it in place of the `$ref`.",
  evidence: [reported("open-webui/computer/issues/87", "version unknown")],
  ...CONTRADICTED,
  enter: (node, view) =>
    typeof node.$ref === "string" && !refsOf(view.tool.inputSchema).resolve(node)
      ? view.foresee(
          "request-refused",
          (at) => `may refuse the whole request, because the \`$ref\` of ${at} has no target`,
        )
      : undefined,
  call(call) {
    call.doubtful ||= call.foreseen.length > 0;
  },
};

const NOT_STRICT = keywordSet(
  "allOf oneOf not if then else dependentRequired dependentSchemas propertyNames",
);

const OPENAI_STRICT_RULES: ClientRule[] = [
  {
    id: "openai-strict/closed-objects",
    cause: "strict-mode",
    title: "Strict mode needs closed objects",
    summary:
      "Every object must have `additionalProperties: false` and require all its keys, and the root cannot be an `anyOf`.",
    advice:
      "Close the object and require every key, with null for those that are optional; or leave strict mode off.",
    errors: [
      /'additionalProperties' is required to be supplied and to be false/,
      /'required' is required to be supplied and to be an array including every key/,
    ],
    evidence: [DOCS],
    ...INFERRED,
    enter(node, view) {
      if (view.keyword === "" && node.anyOf)
        return view.block("request-refused", () => "the root has `anyOf`");
      if (!hasType(node, "object")) return undefined;
      if (node.additionalProperties !== false) {
        return view.block("request-refused", (at) => `${at} lacks \`additionalProperties: false\``);
      }
      const required = new Set(requiredOf(node));
      const optional = Object.keys(propertiesOf(node)).filter((name) => !required.has(name));
      if (optional.length === 0) return undefined;
      return view.block("request-refused", (at) => `${at} does not require ${codeList(optional)}`);
    },
  },
  {
    id: "openai-strict/keywords",
    cause: "strict-mode",
    title: "Strict mode refuses a keyword",
    summary: "`oneOf`, `allOf`, `not`, conditions, dependencies and `propertyNames` fail a strict request.",
    advice: "Write `anyOf` for `oneOf` and check the rest in the handler, or leave strict mode off.",
    errors: [/'(?<keyword>\w+)' is not permitted/],
    evidence: [
      DOCS,
      reported("can1357/oh-my-pi/issues/920", "2026"),
      reported("can1357/oh-my-pi/issues/209", "2026"),
    ],
    ...INFERRED,
    enter(node, view): undefined {
      const found = Object.keys(node).filter((keyword) => NOT_STRICT.has(keyword));
      if (found.length > 0) view.block("request-refused", (at) => `${at} has ${codeList(found)}`);
    },
  },
  {
    id: "openai-strict/size",
    cause: "large-schema",
    title: "The schema is too large for strict mode",
    summary:
      "A schema holds at most 5,000 properties, 10 levels, 1,000 enum values and 120,000 characters of names and values.",
    advice: "Split the tool, or leave strict mode off.",
    evidence: [DOCS],
    ...INFERRED,
    tool(schema, view): undefined {
      const size = { properties: 0, levels: 0, values: 0, characters: 0 };
      const measure = (node: Schema, outerLevel: number): void => {
        if (!isObject(node)) return;
        const names = Object.keys(propertiesOf(node));
        const level = outerLevel + (names.length > 0 ? 1 : 0);
        const texts: Json[] = [
          ...names,
          ...Object.keys(node.$defs ?? {}),
          ...listOf(node.enum),
          node.const ?? "",
        ];
        size.properties += names.length;
        size.levels = Math.max(size.levels, level);
        size.values += listOf(node.enum).length;
        for (const text of texts) if (typeof text === "string") size.characters += text.length;
        forEachSubschema(node, (child) => measure(child, level));
      };
      measure(schema, 0);
      const excess = overLimit(
        [size.properties, 5000, "properties"],
        [size.levels, 10, "levels"],
        [size.values, 1000, "enum values"],
        [size.characters, 120_000, "characters of names and values"],
      );
      if (excess) view.block("request-refused", () => `this tool has ${excess}`);
    },
  },
];

const WHEN_STRICT = [openaiName, openaiArrayWithoutItems, openaiDanglingRef, ...OPENAI_STRICT_RULES];

export const openai: Stage = {
  label: "OpenAI API",
  kind: "provider",
  version: "2026",
  about:
    "Tools passed to the API with `strict: false`, unless an earlier stage turns it on. The Responses API may turn it on where `strict` is left out.",
  rules: [openaiName, openaiRootCombinator, openaiArrayWithoutItems, openaiDanglingRef],
  strictRules: WHEN_STRICT,
  certainty: unknownWhere((node) => lacksType(node) || (isObject(node) && Array.isArray(node.items))),
};

export const openaiStrict: Stage = {
  ...openai,
  label: "OpenAI API (strict)",
  about: "The same, with `strict: true` on every tool.",
  rules: WHEN_STRICT,
};
