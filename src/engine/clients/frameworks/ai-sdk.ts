import { joinPointer, valueAt } from "../../json/pointer.ts";
import { isObject, listOf, omit } from "../../json/value.ts";
import { LOOKAHEAD, POINT_DEFS, POINT_REF, TEXT_RESULT } from "../../rules/common-examples.ts";
import { reported } from "../../rules/evidence.ts";
import { arg, args, NUMBER, object, optionalArg, STRING, tool } from "../../rules/examples.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { ROOT_CLOSED } from "../common-rules.ts";
import { dropKeywords, hasType, keywordSet, optionalNames } from "../keywords.ts";
import { lookaround } from "../providers/detectors.ts";
import { memberProblems, outputMemberProblems, rootProblems } from "../sdk/list.ts";
import { HARMLESS, type Stage, withDefaults } from "../stage.ts";
import { asTextOrImage, blocksOf, CONTENT_ADVICE, CONTENT_ONLY } from "../steps/content.ts";
import { framework } from "./packages.ts";

export const aiSdk: Stage = {
  label: "AI SDK",
  ...framework("ai", "@ai-sdk/mcp"),
  about: "Vercel's AI SDK with its own MCP client. It checks neither arguments nor results.",
  rules: withDefaults({ harm: "call-broken" }, [
    {
      id: "ai-sdk/list-rejected",
      cause: "malformed-member",
      harm: "server-lost",
      title: "The whole tool list is rejected",
      summary:
        "The cause is a member of the wrong kind, such as `annotations: null`. A root with no `type` passes.",
      advice: "Leave out members that are null, and give the others the kind of value that MCP names.",
      errors: [/Failed to parse server response/],
      tool(inputSchema, view): undefined {
        // Unlike the SDK's client, it does not read `icons`, `execution` or `required`.
        const problems = [
          ...memberProblems({ ...view.tool, extras: omit(view.tool.extras ?? {}, "icons", "execution") }),
          ...outputMemberProblems(view.tool),
          ...rootProblems(omit(inputSchema, "required"), ["inputSchema"]),
        ];
        if (problems.length > 0) view.block(problems.join(", and "));
      },
    },
    {
      id: "ai-sdk/root-closed",
      ...ROOT_CLOSED,
      title: "The root gets `properties`, and `additionalProperties: false` whatever it had",
    },
    {
      id: "ai-sdk/empty-for-optional",
      cause: "empty-for-optional",
      // Nearly every healthy catalog has an optional string.
      severity: "info",
      title: "A model's placeholder for an optional string is passed on",
      evidence: [reported("coder/xum/issues/2887", "2026-03; the model is not named")],
      certainty: "unknown",
      examples: { flags: optionalArg(STRING), passes: arg(STRING) },
      tool(schema, view): undefined {
        const name = optionalNames(schema).find((each) => hasType(propertiesOf(schema)[each], "string"));
        if (name === undefined) return;
        const clause = (at: string): string =>
          `passes on the \`""\` that a model may write for an optional string, such as ${at}`;
        view.report(clause, { pointer: joinPointer("/properties", name) });
      },
    },
    {
      id: "ai-sdk/result",
      ...CONTENT_ONLY,
      summary:
        "No result is checked. The model is given `content`, without `isError`; `structuredContent` only where there is no `content` at all.",
      result(draft) {
        const { content, structuredContent } = draft.result;
        if (Array.isArray(content)) draft.given = blocksOf(draft.result).map(asTextOrImage);
        else if (content === undefined && structuredContent !== undefined)
          draft.given = [{ type: "text", text: JSON.stringify(structuredContent) }];
        else draft.reject("it has no list under `content`", "Failed to parse server response");
      },
    },
  ]),
  javascript: true,
};

export const aiSdkGoogle: Stage = {
  label: "AI SDK's Google provider",
  ...framework("@ai-sdk/google"),
  about: "It sends each schema as it is, in `parametersJsonSchema`. Mastra uses it too.",
  rules: [
    {
      id: "ai-sdk/google-empty-result",
      ...HARMLESS,
      title: "For a result with empty `content`, the request holds no answer to the model's call",
      advice: CONTENT_ADVICE,
      examples: { ...tool(), flags: { result: { content: [] } }, passes: { result: TEXT_RESULT } },
      result(draft) {
        if (Array.isArray(draft.given) && draft.given.length === 0) draft.given = null;
      },
    },
  ],
};

const OPENAI_VISITED_KEYWORDS = keywordSet(
  "properties patternProperties additionalProperties items additionalItems contains not allOf anyOf oneOf " +
    "definitions $defs dependencies if then else",
);

const OPENAI_RULES = withDefaults({ harm: "request-refused" }, [
  {
    id: "ai-sdk/openai-key-type",
    cause: "unsupported-keyword",
    title: "Keys that are not strings fail the request",
    summary:
      'A `propertyNames` that is a boolean, or whose `type` is not `"string"`, throws before the request is sent.',
    advice: 'Give `propertyNames` `type: "string"`, since JSON keys are strings, or remove it.',
    errors: [/propertyNames that does not use a string schema/],
    examples: args(object({}, { propertyNames: NUMBER }), object({}, { propertyNames: STRING })),
    enter({ propertyNames: keys }, view): undefined {
      if (typeof keys === "boolean" || (isObject(keys) && (keys.type ?? "string") !== "string"))
        view.block((at) => `the \`propertyNames\` of ${at} is not a string schema`, {
          keywords: ["propertyNames"],
        });
    },
  },
  {
    id: "ai-sdk/openai-keywords",
    cause: "dropped-keyword",
    harm: "model-told-less",
    title: "`propertyNames` is dropped, and so is a `pattern` that looks ahead or behind",
    advice: "Say in the description what the keys or the text must look like.",
    examples: LOOKAHEAD,
    enter: (node, view) =>
      dropKeywords(node, lookaround(node, view) ? ["propertyNames", "pattern"] : ["propertyNames"], view),
  },
  {
    id: "ai-sdk/openai-lone-ref",
    title: "An `allOf` of one `$ref` is unwrapped",
    summary: "An `allOf` that holds nothing but one `$ref` becomes that `$ref`. At the root it is inlined.",
    examples: args({ allOf: [POINT_REF] }, POINT_REF, POINT_DEFS),
    leave(node, view) {
      if (node.allOf === undefined) return undefined;
      const [part, ...others] = listOf(node.allOf);
      if (others.length > 0 || !isObject(part) || Object.keys(part).length !== 1) return undefined;
      const { $ref } = part;
      if (typeof $ref !== "string") return undefined;
      const isRoot = view.keyword === "";
      const target = isRoot && /^#\/(definitions|\$defs)\/[^/]+$/.test($ref) && valueAt(node, $ref.slice(1));
      if (isRoot && !isObject(target)) return undefined;
      view.note((at) => `unwraps the \`allOf\` of ${at}`);
      return isObject(target) ? { ...target, ...omit(node, "allOf") } : { ...omit(node, "allOf"), $ref };
    },
  },
]);

export const aiSdkOpenai: Stage = {
  label: "AI SDK's OpenAI provider",
  ...framework("@ai-sdk/openai"),
  about: "It sends tools to the Responses API with `strict: false`. Mastra uses it too.",
  rules: OPENAI_RULES,
  enters: OPENAI_VISITED_KEYWORDS,
};
