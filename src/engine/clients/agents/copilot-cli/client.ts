import punycode from "punycode/punycode.js";
import { joinPointer, type Path } from "../../../json/pointer.ts";
import { canonicalJson, isObject, type JsonObject, omit } from "../../../json/value.ts";
import { BOOLEAN_SCHEMA, BOUND, resultWith } from "../../../rules/common-examples.ts";
import { arg, STRING } from "../../../rules/examples.ts";
import { schemaSteps } from "../../../schema/steps.ts";
import { COMBINATORS } from "../../../schema/walk.ts";
import { code, codeList } from "../../../text.ts";
import { NAME_PREFIXED } from "../../common-rules.ts";
import type { ResultDraft } from "../../drafts.ts";
import { hasAny, keywordSet, reportDropped } from "../../keywords.ts";
import { MALFORMED } from "../../sdk/results.ts";
import { recordedIn, type Stage, withDefaults } from "../../stage.ts";
import { blocksOf, contentProblem, imageTypeOf } from "../../steps/content.ts";
import { replaceInvalid, withSuffix } from "../../steps/names.ts";
import { describeUnions, mergeAllOf } from "./root.ts";
import { booleanAsObject, describeKeywords, ENTERED, repair, repairAll, withSortedKeys } from "./schema.ts";

const MAX_BYTES = 20 * 1024;
const PREVIEW = 500;
const IMAGE_OMITTED = "[MCP image omitted because its data was invalid or its MIME type unsupported]";

const asError = ({ view }: ResultDraft, text: string): string => `MCP server '${view.serverName}': ${text}`;

function textOf(block: JsonObject): string | undefined {
  const { text } = isObject(block.resource) ? block.resource : block;
  return typeof text === "string" ? text : undefined;
}

const isOmittedImage = ({ type, data, mimeType }: JsonObject): boolean =>
  type === "image" && imageTypeOf(String(data)) !== mimeType;

/** The texts that the model gets are the client's, with `FILE` for a path. */
const RESULT_RULES = withDefaults({ harm: "answer-lost" }, [
  {
    id: "copilot-cli/result-malformed",
    ...MALFORMED,
    summary: "Output schemas are not checked.",
    errors: [/expected CallToolResult from tools\/call/],
    result(draft) {
      const { content, structuredContent, isError } = draft.result;
      const mayLackContent = (structuredContent ?? isError) !== undefined;
      const problem = contentProblem(content ?? (mayLackContent ? [] : undefined));
      if (problem) draft.reject(problem, "MCP request failed: expected CallToolResult from tools/call");
    },
  },
  {
    id: "copilot-cli/result-text",
    cause: "binary-result",
    title: "A resource link, audio or a binary resource is left out of a result",
    summary:
      "The model is given the texts with nothing between them, and then `structuredContent`, unless the text is exactly that JSON. An SVG, or an image that is not of its `mimeType`, is left out too.",
    advice:
      "Repeat a link's `uri` in a text block. In place of any other block that is left out, send text, or a PNG, JPEG, GIF or WebP image.",
    examples: resultWith({ type: "resource_link", name: "report", uri: "file:///report.pdf" }),
    result(draft) {
      const { structuredContent = null, isError } = draft.result;
      const blocks = blocksOf(draft.result);
      let text = blocks.map(textOf).join("");
      const json = JSON.stringify(structuredContent);
      const isRepeated = ({ type, uri }: JsonObject): boolean =>
        type === "resource_link" && [text, json].some((given) => given.includes(String(uri)));
      const lost = blocks.find(
        (block) => block.type !== "image" && textOf(block) === undefined && !isRepeated(block),
      );
      if (lost)
        draft.lose(`leaves the ${code(String(lost.type))} block out of the text that it gives the model`);
      if (blocks.some(isOmittedImage)) {
        draft.lose(
          "leaves an image out, because its `mimeType` is not supported or its data is not of that type",
        );
        text = text ? `${text}\n${IMAGE_OMITTED}` : IMAGE_OMITTED;
      }
      if (structuredContent !== null && json !== text) text = text ? `${text}\n\n${json}` : json;
      draft.given = isError ? asError(draft, text || "Tool execution failed") : text;
    },
    afterRejection: (draft) => asError(draft, draft.thrown),
  },
  {
    id: "copilot-cli/large-result",
    cause: "large-result",
    title: "A result over 20 KiB is saved to a file",
    summary: "The model is given the path and the first 500 characters.",
    examples: resultWith({ type: "text", text: "x".repeat(25_000) }),
    result(draft) {
      const bytes = new TextEncoder().encode(String(draft.given)).length;
      if (bytes <= MAX_BYTES) return;
      const size = (bytes / 1024).toFixed(1);
      // Advice on how to read the file follows, and then the preview.
      draft.given = `Output too large to read at once (${size} KB). Saved to: FILE\n…`;
      draft.lose(
        `saves the result of ${size} KiB to a file, and gives the model its path and the first ${PREVIEW} characters`,
      );
    },
  },
]);

const MAX_NAME = 64;

/** As in a domain name, each part between dots is encoded by itself. */
const toPunycode = (name: string): string =>
  name.replace(/[^.]+/g, (part) => (/\P{ASCII}/u.test(part) ? `xn--${punycode.encode(part)}` : part));

/** In the order in which it writes them. */
const LIMITS = keywordSet(
  "contentEncoding contentMediaType not minLength maxLength pattern format minimum maximum multipleOf " +
    "exclusiveMinimum exclusiveMaximum patternProperties minItems maxItems uniqueItems unevaluatedProperties " +
    "propertyNames minProperties maxProperties unevaluatedItems contains minContains maxContains if then else " +
    "dependentRequired dependentSchemas",
);
const LIMIT_ORDER = [...LIMITS];

/** Limits stay in the subschemas below these keywords. */
const UNDESCRIBED = keywordSet("prefixItems additionalItems dependencies");

const keepsLimits = (path: Path): boolean =>
  schemaSteps(joinPointer("", ...path)).some(({ keyword }) => UNDESCRIBED.has(keyword));

const RULES = withDefaults({ harm: "model-told-less" }, [
  {
    id: "copilot-cli/name",
    ...NAME_PREFIXED,
    summary: `A name is \`<server>-<tool>\`, with Punycode for what is not ASCII and \`-\` for other characters. Of tools that then have one name, the first is kept. A name is cut at ${MAX_NAME} characters, and numbered if the cut makes it equal to another.`,
    name: (name, server) => replaceInvalid(`${toPunycode(server)}-${toPunycode(name)}`, "-"),
    // The cut is not in `name`, because it loses no tool.
    tool: (_, view) => view.rename(view.name.slice(0, MAX_NAME)),
  },
  {
    id: "copilot-cli/root-union",
    cause: "root-union",
    harm: "model-misled",
    title: "A root union moves into the description",
    summary:
      "The properties of its branches join the root's. One that an open branch lacks is left with no type, and a branch that is a `$ref` or a union adds none. A root `allOf` is merged.",
    tool: (schema, view) =>
      hasAny(schema, COMBINATORS)
        ? describeUnions(mergeAllOf(repairAll(withSortedKeys(schema)), view), view)
        : undefined,
  },
  {
    id: "copilot-cli/root-object",
    cause: "dropped-keyword",
    title: "The root becomes a plain object",
    advice: "Say in the description which calls the root's `not` or `enum` rules out.",
    summary: 'The root gets `type: "object"` and `properties`, and loses `not` and `enum`.',
    examples: { flags: arg(STRING, { not: { required: ["other"] } }), passes: arg(STRING) },
    tool(schema, view) {
      const dropped = ["not", "enum"].filter((keyword) => schema[keyword] !== undefined);
      if (dropped.length > 0) reportDropped(schema, dropped, view);
      else if (schema.type === "object" && schema.properties) return undefined;
      else view.note('gives the root `type: "object"` and `properties`');
      return { ...omit(schema, ...dropped), type: "object", properties: schema.properties ?? {} };
    },
  },
  {
    id: "copilot-cli/items",
    cause: "tuple",
    title: "A tuple becomes an array of any of its items",
    summary: "An array with no `items` gets `{}`, and a boolean `required` is dropped.",
    enter(node, view) {
      const repaired = repair(node);
      if (Array.isArray(node.items)) view.report((at) => `drops the order of the items of ${at}`);
      else if (repaired) view.note((at) => `corrects \`items\` or \`required\` of ${at}`);
      return repaired;
    },
  },
  {
    id: "copilot-cli/boolean-schema",
    title: "`true` and `false` become schemas that accept anything",
    summary: "For `false`, the description says `{schema: false}`.",
    examples: BOOLEAN_SCHEMA,
    boolean(view, schema) {
      const replaced = booleanAsObject(schema, view.keyword);
      if (replaced) view.note((at) => `writes the boolean schema of ${at} as an object`);
      return replaced;
    },
  },
  {
    id: "copilot-cli/limits-described",
    title: "Limits move into the description",
    summary:
      "Bounds, lengths, `pattern`, `format`, `not` and conditions leave the schema and are added to the description.",
    advice:
      "Nothing needs to change: the model still reads them. The client checks no arguments, so the server must.",
    examples: BOUND,
    enter(node, view) {
      for (const keyword in node) {
        if (!LIMITS.has(keyword) || keepsLimits(view.path)) continue;
        const moved = LIMIT_ORDER.filter((limit) => limit in node);
        view.note((at) => `moves ${codeList(moved)} of ${at} into its description`);
        return describeKeywords(node, moved, canonicalJson);
      }
      return undefined;
    },
  },
  ...RESULT_RULES,
]);

export const copilotCli: Stage = {
  label: "Copilot CLI",
  kind: "agent",
  ...recordedIn("github/copilot-cli", "1.0.102"),
  about:
    "With an OpenAI model or one that it does not know. It drops no tool, and passes calls on untouched.",
  rules: RULES,
  enters: ENTERED,
  collision: "first-kept",
  numbered: (name, ordinal) =>
    name.length < MAX_NAME ? undefined : withSuffix(name, String(ordinal), MAX_NAME),
};
