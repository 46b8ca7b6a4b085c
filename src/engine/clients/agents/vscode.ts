import { isObject, omit } from "../../json/value.ts";
import { COMBINATORS } from "../../schema/walk.ts";
import { cite, INFERRED, NO_ACTION } from "../evidence.ts";
import { addRootProperties, pruneRequired, tellDropped } from "../keywords.ts";
import { blockInvalid, ITEMS_ADVICE, ROOT_UNION_ADVICE, rejectBareArray } from "../refusals.ts";
import { type ClientRule, keywordSet, listOf } from "../rule.ts";
import type { Stage } from "../stage.ts";
import { codeList } from "../wording.ts";
import { LOST_KEYWORD_ADVICE } from "./lowering.ts";
import { COPILOT_TOOLS, VSCODE_ARGUMENT_RULES } from "./vscode-arguments.ts";

const NORMALIZER = {
  evidence: [cite("source-read", `${COPILOT_TOOLS}/toolSchemaNormalizer.ts`, "Copilot Chat 0.42.0")],
  ...INFERRED,
};
const SERVER = {
  evidence: [
    cite(
      "source-read",
      "microsoft/vscode/blob/0052d689f910e056718b44fdecc7a5e1ad2c3b66/src/vs/workbench/contrib/mcp/common/mcpServer.ts",
      "2026",
    ),
  ],
  ...INFERRED,
};

const VSCODE_ENTERS = keywordSet(
  "properties patternProperties additionalProperties dependencies items contains anyOf oneOf allOf not if then else",
);
const NOT_AT_ROOT = [...COMBINATORS, "not", "if", "then", "else"];
const NOT_FOR_GPT4 = keywordSet(
  "default format pattern minimum maximum multipleOf minLength maxLength minItems maxItems minProperties maxProperties " +
    "uniqueItems contains minContains maxContains propertyNames patternProperties unevaluatedItems unevaluatedProperties",
);

const VSCODE_RULES: ClientRule[] = [
  {
    id: "vscode/name",
    cause: "client-habit",
    title: "The name is prefixed",
    summary:
      "A tool is named `mcp_<server>_<tool>`, with `_` for anything but letters, digits and `-`. The prefix is cut at 18 characters and the whole at 64.",
    advice: NO_ACTION,
    ...SERVER,
    name: (name, server) =>
      `mcp_${server
        .toLowerCase()
        .replace(/[^\w.-]+/g, "_")
        .slice(0, 13)}_${name}`
        .replace(/[^\w-]/g, "_")
        .slice(0, 64),
  },
  {
    id: "vscode/invalid-dropped",
    cause: "invalid-keyword",
    title: "A tool with an invalid schema is dropped",
    summary: "A tool whose schema is not valid draft-07 is dropped.",
    advice: "Correct the keyword.",
    errors: [/(?:has|have) invalid JSON (?:schemas?|parameters)/],
    ...SERVER,
    tool: (_, view) => blockInvalid(view, "draft-07", "tool-dropped"),
  },
  {
    id: "vscode/root-not-object",
    cause: "root-not-object",
    title: "The tool loses its parameters",
    summary: 'A root without `type: "object"` becomes an object with no properties.',
    advice: 'Give the root `type: "object"`.',
    ...NORMALIZER,
    tool(schema, view) {
      if (schema.type !== "object") {
        view.rewrote(
          "misleading",
          () => 'shows this tool with no parameters, because its root lacks `type: "object"`',
        );
        return { type: "object", properties: {} };
      }
      return addRootProperties(schema, view);
    },
  },
  {
    id: "vscode/array-without-items",
    cause: "array-without-items",
    title: "An array with no `items` fails the request",
    summary: "An array with no `items` fails the request.",
    advice: ITEMS_ADVICE,
    errors: [/tool parameters array type must have items/],
    ...NORMALIZER,
    enter: rejectBareArray,
  },
  {
    id: "vscode/required-pruned",
    cause: "undeclared-required",
    title: "A required name is dropped",
    summary: "A name in `required` that `properties` lacks is dropped.",
    advice: "Declare the property, or take it out of `required`.",
    ...NORMALIZER,
    enter: pruneRequired,
  },
  {
    id: "vscode/gpt4-keywords",
    cause: "dropped-keyword",
    title: "Keywords are dropped for GPT-4",
    summary:
      "For GPT-4 models only, `default`, `format`, `pattern` and most bounds are dropped, and descriptions are cut at 1,024 characters. The model view keeps them.",
    advice: LOST_KEYWORD_ADVICE,
    ...NORMALIZER,
    enter(node, view): undefined {
      const dropped = Object.keys(node).filter((keyword) => NOT_FOR_GPT4.has(keyword));
      if (dropped.length > 0) tellDropped(node, dropped, view, " for GPT-4 models");
      else if (typeof node.description === "string" && node.description.length > 1024) {
        view.rewrote("lossy", (at) => `cuts the description of ${at} at 1,024 characters for GPT-4 models`);
      }
    },
  },
  {
    id: "vscode/gemini-nullable",
    cause: "type-list",
    title: "Null is respelled for Gemini",
    summary:
      "For Gemini models only, null in a list of types becomes `nullable: true`, or is lost if there are several other types. The model view keeps the list.",
    advice: "Write an `anyOf` with one branch for each type.",
    ...NORMALIZER,
    enter(node, view): undefined {
      const types = listOf(node.type);
      if (!types.includes("null")) return;
      if (types.length > 2)
        view.rewrote("lossy", (at) => `does not tell Gemini models that ${at} may be null`);
      else view.rewrote("routine", (at) => `writes the null type of ${at} as \`nullable\` for Gemini models`);
    },
  },
  {
    id: "vscode/tuple",
    cause: "tuple",
    title: "A tuple loses its order",
    summary:
      "For Claude, GPT-4 and o4 models, a list under `items` becomes an `anyOf`, so positions are lost.",
    advice: "Use an object in place of the tuple.",
    ...NORMALIZER,
    leave(node, view) {
      if (node.type !== "array" || !Array.isArray(node.items)) return undefined;
      view.rewrote("lossy", (at) => `does not tell most models which element of ${at} goes where`);
      return { ...node, items: { anyOf: node.items } };
    },
  },
  {
    id: "vscode/root-combinator",
    cause: "root-union",
    title: "A root combinator is dropped",
    summary: "Combinators and conditions at the root are dropped, and their branches are not merged.",
    advice: ROOT_UNION_ADVICE,
    ...NORMALIZER,
    tool(schema, view) {
      const found = NOT_AT_ROOT.filter((keyword) => keyword in schema);
      if (found.length === 0) return undefined;
      const branches = COMBINATORS.flatMap((keyword) => listOf(schema[keyword]));
      const hides = branches.some((branch) => isObject(branch) && (branch.properties || branch.$ref));
      view.rewrote(
        hides ? "misleading" : "lossy",
        () => `drops ${codeList(found)} from the root${hides ? ", with the properties inside" : ""}`,
      );
      return omit(schema, ...found);
    },
  },
];

export const vscode: Stage = {
  label: "VS Code",
  kind: "agent",
  version: "Copilot Chat 0.42.0",
  about:
    "Copilot Chat, with any provider. Rules for a single model family are told, but leave the model view as it is.",
  rules: [...VSCODE_RULES, ...VSCODE_ARGUMENT_RULES],
  certainty: "inferred",
  javascript: true,
  enters: VSCODE_ENTERS,
};
