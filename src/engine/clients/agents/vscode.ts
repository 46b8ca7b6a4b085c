import { isObject, listOf, omit } from "../../json/value.ts";
import { cite } from "../../rules/evidence.ts";
import { args } from "../../rules/examples.ts";
import { COMBINATORS } from "../../schema/walk.ts";
import { codeList } from "../../text.ts";
import { NAME_PREFIXED, REQUIRED_PRUNED, ROOT_PROPERTIES_ADDED } from "../common-rules.ts";
import { keywordSet, reportDropped } from "../keywords.ts";
import { missingItems, rejects } from "../providers/detectors.ts";
import { blockInvalid } from "../rejections.ts";
import { type Stage, withDefaults } from "../stage.ts";
import { APP_ONLY } from "../steps/app-only.ts";
import { replaceInvalid } from "../steps/names.ts";
import { describeCut } from "../wording.ts";
import { ARGUMENT_RULES, COPILOT_TOOLS } from "./vscode-arguments.ts";

const SOURCE =
  "microsoft/vscode/blob/0052d689f910e056718b44fdecc7a5e1ad2c3b66/src/vs/workbench/contrib/mcp/common";
const SERVER = [cite("source-read", `${SOURCE}/mcpServer.ts`, "2026")];

const VISITED_KEYWORDS = keywordSet(
  "properties patternProperties additionalProperties dependencies items contains anyOf oneOf allOf not if then else",
);
const NOT_AT_ROOT = [...COMBINATORS, "not", "if", "then", "else"];
const NOT_FOR_GPT4 = keywordSet(
  "default format pattern minimum maximum multipleOf minLength maxLength minItems maxItems minProperties maxProperties " +
    "uniqueItems contains minContains maxContains propertyNames patternProperties unevaluatedItems unevaluatedProperties",
);

const RULES = withDefaults({ harm: "model-told-less" }, [
  { id: "vscode/app-only", ...APP_ONLY, evidence: SERVER },
  {
    id: "vscode/name",
    ...NAME_PREFIXED,
    summary:
      "A tool is named `mcp_<server>_<tool>`, with `_` for anything but letters, digits and `-`. The prefix is cut at 18 characters and the whole at 64.",
    evidence: SERVER,
    name(name, server) {
      const prefix = server.toLowerCase().replace(/[^\w.-]+/g, "_");
      return replaceInvalid(`mcp_${prefix.slice(0, 13)}_${name}`).slice(0, 64);
    },
  },
  {
    id: "vscode/invalid-dropped",
    cause: "invalid-keyword",
    harm: "tool-lost",
    title: "A tool whose schema is not valid draft-07 is dropped",
    advice: "Correct the keyword.",
    errors: [/(?:has|have) invalid JSON (?:schemas?|parameters)/],
    evidence: SERVER,
    tool: (_, view) => blockInvalid(view, "draft-07"),
  },
  {
    id: "vscode/root-not-object",
    cause: "root-not-object",
    harm: "model-misled",
    title: 'A root without `type: "object"` becomes an object with no properties',
    tool(schema, view) {
      if (schema.type === "object") return ROOT_PROPERTIES_ADDED.tool(schema, view);
      view.report('shows this tool with no parameters, because its root lacks `type: "object"`');
      return { type: "object", properties: {} };
    },
  },
  {
    id: "vscode/array-without-items",
    cause: "array-without-items",
    harm: "request-refused",
    title: "An array with no `items` fails the request",
    errors: [/tool parameters array type must have items/],
    enter: rejects((node) => node.type === "array" && missingItems(node)),
  },
  { id: "vscode/required-pruned", ...REQUIRED_PRUNED },
  {
    id: "vscode/gpt4-keywords",
    cause: "dropped-keyword",
    title: "Keywords are dropped for GPT-4",
    summary:
      "For GPT-4 models only, `default`, `format`, `pattern` and most bounds are dropped, and descriptions are cut at 1,024 characters. The model view keeps them.",
    visitsPlainScalars: true,
    enter(node, view): undefined {
      const dropped = Object.keys(node).filter((keyword) => NOT_FOR_GPT4.has(keyword));
      if (dropped.length > 0) reportDropped(node, dropped, view, " for GPT-4 models");
      const { description } = node;
      if (typeof description !== "string" || description.length <= 1024) return;
      const clause = (at: string): string => describeCut(`the description of ${at}`, description, 1024);
      view.report((at) => `${clause(at)}, for GPT-4 models`, { cause: "long-description" });
    },
  },
  {
    id: "vscode/gemini-nullable",
    cause: "type-list",
    title: "Null is rewritten for Gemini",
    summary:
      "For Gemini models only, null in a list of types becomes `nullable: true`, or is lost if there are several other types. The model view keeps the list.",
    advice: "Write an `anyOf` with one branch for each type.",
    examples: args({ type: ["string", "number", "null"] }, { type: ["string", "null"] }),
    enter(node, view): undefined {
      const types = listOf(node.type);
      if (!types.includes("null")) return;
      if (types.length > 2) view.report((at) => `does not tell Gemini models that ${at} may be null`);
      else view.note((at) => `writes the null type of ${at} as \`nullable\` for Gemini models`);
    },
  },
  {
    id: "vscode/tuple",
    cause: "tuple",
    title: "A tuple loses its order",
    summary:
      "For Claude, GPT-4 and o4 models, a list under `items` becomes an `anyOf`, so positions are lost.",
    advice: "Use an object in place of the tuple.",
    leave(node, view) {
      if (node.type !== "array" || !Array.isArray(node.items)) return undefined;
      view.report((at) => `does not tell most models which element of ${at} goes where`);
      return { ...node, items: { anyOf: node.items } };
    },
  },
  {
    id: "vscode/root-combinator",
    cause: "root-union",
    harm: "model-misled",
    title: "Combinators and conditions at the root are dropped, and their branches are not merged",
    tool(schema, view) {
      const found = NOT_AT_ROOT.filter((keyword) => keyword in schema);
      if (found.length === 0) return undefined;
      const branches = COMBINATORS.flatMap((keyword) => listOf(schema[keyword]));
      const hides = branches.some((branch) => isObject(branch) && (branch.properties || branch.$ref));
      view.report(`drops ${codeList(found)} from the root${hides ? ", with the properties inside" : ""}`, {
        harm: hides ? "model-misled" : "model-told-less",
      });
      return omit(schema, ...found);
    },
  },
  ...ARGUMENT_RULES,
]);

export const vscode: Stage = {
  label: "VS Code",
  kind: "agent",
  version: "Copilot Chat 0.42.0",
  about:
    "Copilot Chat. Rules for a single model family are reported, but leave the model view as it is. What its backend sends to Gemini is unknown, so that has no client.",
  evidence: [cite("source-read", `${COPILOT_TOOLS}/toolSchemaNormalizer.ts`, "Copilot Chat 0.42.0")],
  rules: RULES,
  certainty: "inferred",
  javascript: true,
  enters: VISITED_KEYWORDS,
};
