import { memoize } from "../../../cache/memoize.ts";
import { type JsonObject, nestsDeeper, omit } from "../../../json/value.ts";
import { MAP } from "../../../rules/common-examples.ts";
import { args, names, STRING } from "../../../rules/examples.ts";
import { isUnconstrained, reportDropped } from "../../keywords.ts";
import { type ClientRule, HARMLESS, type Stage } from "../../stage.ts";
import { asTextOrImage, blocksOf, CONTENT_ONLY } from "../../steps/content.ts";
import { framework } from "../packages.ts";
import { obstacleIn } from "./obstacles.ts";
import { strictForm, withoutAddedNulls } from "./strict-form.ts";

const nameRewritten: ClientRule = {
  id: "openai-agents/name",
  ...HARMLESS,
  title: "Anything but letters and digits in a tool's name becomes `_`",
  errors: [/Duplicate tool names found across MCP servers/],
  examples: names("my-tool"),
  name: (name) => name.replace(/[^a-zA-Z0-9]/g, "_"),
};

const completed = memoize(
  (schema: JsonObject): JsonObject => ({
    ...schema,
    properties: schema.properties ?? {},
    required: schema.required ?? [],
  }),
);

const rootOpened: ClientRule = {
  id: "openai-agents/root-opened",
  cause: "open-root",
  harm: "model-told-less",
  title: "The root gets `properties`, `required`, and `additionalProperties: true` whatever it had",
  tool(schema, view) {
    if (typeof schema.additionalProperties === "object")
      reportDropped(schema, ["additionalProperties"], view);
    else view.note("opens the root with `additionalProperties: true`");
    return { ...completed(schema), additionalProperties: true };
  },
};

const MAX_LEVELS = 100;

const nestedArrays = (levels: number): JsonObject =>
  levels > 0 ? { type: "array", items: nestedArrays(levels - 1) } : STRING;

const tooDeep: ClientRule = {
  id: "openai-agents/strict-too-deep",
  cause: "large-schema",
  harm: "request-refused",
  title: "A very deep schema fails the request",
  summary: `A schema whose JSON is over ${MAX_LEVELS} levels deep throws before the request is sent.`,
  advice: "Flatten the schema.",
  errors: [/JSON schema is too deeply nested to process safely/],
  examples: args(nestedArrays(MAX_LEVELS), nestedArrays(2)),
  tool: (schema, view) =>
    nestsDeeper(schema, MAX_LEVELS)
      ? view.block(`the JSON of this tool is over ${MAX_LEVELS} levels deep`)
      : undefined,
};

const madeStrict: ClientRule = {
  id: "openai-agents/strict",
  cause: "strict-mode",
  harm: "model-told-less",
  title: "A tool is made strict where it can be",
  summary:
    "Objects are closed, and optional properties become required and nullable; those nulls are taken out of calls again. A tool with an open object, a `oneOf`, an `allOf`, a keyword beside `anyOf` or `$ref`, or optional properties inside a branch is sent without `strict`.",
  advice:
    "The tool still works. To make the model follow the schema, close its objects, and keep to `anyOf` with every property of a branch required.",
  errors: [/Error converting MCP schema to strict mode/],
  examples: MAP,
  tool(given, view) {
    const schema = completed(given);
    const obstacle = obstacleIn(schema);
    if (!obstacle) {
      view.strict = true;
      view.note("closes every object and requires every property, for strict mode");
      return strictForm(schema, view.moved);
    }
    const { pointer, problem, keywords } = obstacle;
    // Strict mode makes no difference for a tool with no parameters.
    const takesNothing = pointer === "" && isUnconstrained(omit(given, "type", "properties", "required"));
    view.report((at) => `sends this tool without strict mode, because ${at} ${problem}`, {
      harm: takesNothing ? "none" : "model-told-less",
      keywords,
      pointer,
    });
    return { ...schema, additionalProperties: schema.additionalProperties ?? true };
  },
  call(call) {
    if (!call.view.to.strict) return;
    const args = withoutAddedNulls(completed(call.tool.inputSchema), call.args);
    if (args !== call.args)
      call.change(args, "leaves out the optional arguments that are null", { pointer: "", harm: "none" });
  },
};

const contentGiven: ClientRule = {
  id: "openai-agents/result",
  ...CONTENT_ONLY,
  summary:
    "The model is given `content`, without `isError` or `structuredContent`. For a result that the MCP client rejects it is given an error that names no cause.",
  result(draft) {
    draft.given = blocksOf(draft.result).map(asTextOrImage);
  },
  afterRejection: () => "An error occurred while running the tool. Please try again.",
};

export const openaiAgents: Stage = {
  label: "OpenAI Agents SDK",
  ...framework("@openai/agents"),
  about: "The JavaScript SDK with its default settings. It checks no arguments.",
  rules: [nameRewritten, rootOpened, contentGiven],
  javascript: true,
  collision: "request-refused",
};

export const openaiAgentsStrict: Stage = {
  ...openaiAgents,
  label: "OpenAI Agents SDK (strict)",
  about: "The same, with `convertSchemasToStrict`.",
  rules: [nameRewritten, tooDeep, madeStrict, contentGiven],
  sendsStrict: true,
};
