import { memoize } from "../../cache/memoize.ts";
import { type JsonObject, omit } from "../../json/value.ts";
import { ANY_RESULT } from "../../rules/common-examples.ts";
import { arg, args, STRING, tool } from "../../rules/examples.ts";
import { whyAjvRejects } from "../ajv/compiles.ts";
import { KEYWORDS_DROPPED, NAME_PREFIXED } from "../common-rules.ts";
import { dropKeywords, hasNoProperties, keywordSet, optionalNames } from "../keywords.ts";
import { listCheck } from "../sdk/list.ts";
import { checkShape } from "../sdk/result-checks.ts";
import { resultMalformed } from "../sdk/results.ts";
import { HARMLESS, recordedIn, type Stage, withDefaults } from "../stage.ts";
import { APP_ONLY } from "../steps/app-only.ts";
import { blocksOf } from "../steps/content.ts";
import { hashIfChanged } from "../steps/names.ts";
import { CALL_RULES } from "./qwen-code-calls.ts";

/** 32-bit FNV-1a of the UTF-16 code units, as seven digits in base 36. */
function hashOf(name: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < name.length; index++)
    hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36).padStart(7, "0");
}

/** It simplifies empty objects only in a valid schema of a dialect that its Ajv knows. */
const isKnown = memoize((schema: JsonObject) => whyAjvRejects(schema, false) === undefined);

const DROPPED = keywordSet("$schema $id uniqueItems");
const SAYS_NOTHING = keywordSet("$schema type properties additionalProperties title description");

const RULES = withDefaults(HARMLESS, [
  { id: "qwen-code/app-only", ...APP_ONLY },
  {
    ...listCheck(2),
    id: "qwen-code/list-rejected",
    summary:
      'The cause is an input root without `type: "object"`, or a member of the wrong kind, such as `annotations: null`.',
    output: undefined,
  },
  {
    id: "qwen-code/name",
    ...NAME_PREFIXED,
    summary:
      "A tool is named `mcp__<server>__<tool>`. If that has other characters than letters, digits, `_` and `-`, or more than 63, it is changed and ends in a hash.",
    name: (name, server) => hashIfChanged(`mcp__${server}__${name}`, 63, hashOf),
  },
  {
    id: "qwen-code/no-parameters",
    title: "A root with empty `properties` and nothing else is sent as no parameters",
    examples: { flags: tool(), passes: arg(STRING) },
    tool(schema, view) {
      const { properties, additionalProperties = !properties } = schema;
      if (!hasNoProperties(schema) || additionalProperties !== false) return undefined;
      if (!Object.keys(schema).every((keyword) => SAYS_NOTHING.has(keyword)) || !isKnown(schema))
        return undefined;
      view.note("shows this tool with no parameters");
      return null;
    },
  },
  {
    id: "qwen-code/keywords-dropped",
    ...KEYWORDS_DROPPED,
    summary:
      "The model gets no `$schema`, `$id`, `uniqueItems` or empty `properties`, and no `additionalProperties: false` unless every property is required. Calls are still checked against them.",
    examples: args({ type: "array", items: STRING, uniqueItems: true }, STRING),
    enter(node, view) {
      const isEmpty =
        node.properties !== undefined && hasNoProperties(node) && isKnown(view.tool.inputSchema);
      const isOpened = node.additionalProperties === false && (isEmpty || optionalNames(node).length > 0);
      const drops = (keyword: string): boolean =>
        DROPPED.has(keyword) || (keyword === "additionalProperties" && isOpened);
      const rest = dropKeywords(node, drops, view);
      return isEmpty ? omit(rest ?? node, "properties") : rest;
    },
  },
  ...CALL_RULES,
  resultMalformed((draft) => checkShape(draft, 2)),
  {
    id: "qwen-code/result-as-text",
    title: "The model gets `structuredContent`, and then the text",
    summary:
      "The output schema is not checked. An error is given whole, in a message that also repeats the call. What happens to other blocks than one text is not recorded.",
    examples: ANY_RESULT,
    result(draft) {
      const { result } = draft;
      const { name } = draft.tool;
      const { content = [], structuredContent, isError } = result;
      const blocks = blocksOf(result);
      draft.isUncertain ||= blocks.length > 1 || blocks.some(({ type }) => type !== "text");
      const parts = [structuredContent, ...blocks.map((block) => block.text ?? block)];
      const response = [{ functionResponse: { name, response: { error: result, content } } }];
      draft.given = isError
        ? `MCP tool '${name}' reported tool error for function call: ${JSON.stringify({ name, args: {} })} with response: ${JSON.stringify(response)}`
        : parts
            .flatMap((part) => (typeof part === "object" ? JSON.stringify(part) : (part ?? [])))
            .join("\n");
    },
    afterRejection: (draft) => draft.thrown,
  },
]);

export const qwenCode: Stage = {
  label: "Qwen Code",
  kind: "agent",
  ...recordedIn("QwenLM/qwen-code", "0.24.4"),
  about:
    "The command-line client, with an OpenAI-compatible model and `alwaysLoadTools`. By default the model reaches tools through `tool_search`, which is not recorded.",
  rules: RULES,
  javascript: true,
};
