import { memoize } from "../../../cache/memoize.ts";
import { valueAt } from "../../../json/pointer.ts";
import { isObject, type JsonObject, listOf } from "../../../json/value.ts";
import { arg, closedObject, optionalArg, STRING } from "../../../rules/examples.ts";
import { refsOf } from "../../../schema/refs.ts";
import { requiredOf } from "../../../schema/walk.ts";
import { codeList } from "../../../text.ts";
import { ROOT_PROPERTIES_ADDED } from "../../common-rules.ts";
import { hasType, isNullBranch } from "../../keywords.ts";
import { type ClientRule, recordedIn, type Stage } from "../../stage.ts";
import { asTextOrImage, blocksOf, CONTENT_ONLY } from "../../steps/content.ts";
import { convertToStrict } from "./python-strict.ts";

const rootProperties: ClientRule = { id: "openai-agents-python/root-properties", ...ROOT_PROPERTIES_ADDED };

const requiredChecked: ClientRule = {
  id: "openai-agents-python/required-missing",
  cause: "client-check",
  harm: "call-broken",
  title: "A call that lacks a required argument is rejected",
  summary: "Nothing else in a call is checked. In strict mode every argument is required.",
  errors: [/missing required parameters/],
  examples: { ...arg(STRING), flags: { call: {} }, passes: { call: { value: "a" } } },
  call(call) {
    const absent = requiredOf(call.schema).filter((name) => !Object.hasOwn(call.args, name));
    // In strict mode the API does not let a model write such a call.
    const harm = call.view.to.strict ? "none" : "call-broken";
    // Only the conversion for strict mode adds to `required`.
    const isAdded = absent.some((name) => !requiredOf(call.tool.inputSchema).includes(name));
    const cause = isAdded ? "strict-mode" : undefined;
    if (absent.length > 0) call.reject(`it lacks ${codeList(absent)}`, { pointer: "", harm, cause });
  },
};

const contentGiven: ClientRule = {
  id: "openai-agents-python/result",
  ...CONTENT_ONLY,
  summary:
    "The model is given `content`, without `isError` or `structuredContent`. A block that is not text or an image is printed as a Python value, which Wiretype shows as JSON. For a rejected result it is given the error.",
  result(draft) {
    draft.given = blocksOf(draft.result).map(asTextOrImage);
  },
  afterRejection(draft) {
    const invoking = `Error invoking MCP tool ${draft.tool.name} on server '${draft.view.serverName}'`;
    return `An error occurred while running the tool. Please try again. Error: ${invoking}: ${draft.thrown}`;
  },
};

const converted = memoize(convertToStrict);
const node = (next: JsonObject): JsonObject => ({ $defs: { Node: closedObject({ next }) } });
const NODE_REF = { $ref: "#/$defs/Node" };

const endless: ClientRule = {
  id: "openai-agents-python/strict-recursion",
  cause: "keyword-beside-ref",
  harm: "request-refused",
  title: "A keyword beside a recursive `$ref` fails the request",
  summary:
    "Such a `$ref` is inlined into its own target. The schema then contains itself, and no request is sent.",
  advice: "Leave a recursive `$ref` alone in its subschema, and put the description on the definition.",
  examples: {
    flags: arg(NODE_REF, node({ ...NODE_REF, description: "The next one." })),
    passes: arg(NODE_REF, node(NODE_REF)),
  },
  tool(schema, view): undefined {
    if (!converted(schema).isEndless) return;
    const { pointer } = refsOf(schema).references.find(({ node }) => Object.keys(node).length > 1) ?? {};
    view.block("it inlines a recursive `$ref` that has a keyword beside it, without end", { pointer });
  },
};

const madeStrict: ClientRule = {
  id: "openai-agents-python/strict",
  cause: "strict-mode",
  harm: "model-misled",
  title: "Strict mode requires optional arguments, and empties free-form objects",
  summary:
    "Optional properties become required but not nullable, objects are closed, and `oneOf` becomes `anyOf`. At an open object, a boolean schema or a `$ref` that it cannot follow, it stops, and sends the partly converted schema without `strict`.",
  advice: "Let each optional property accept null, and declare the properties of every object.",
  examples: { flags: optionalArg(STRING), passes: arg(STRING) },
  tool(given, view) {
    const { schema, obstacle, isEndless, required, closed } = converted(given);
    if (isEndless) return undefined;
    for (const pointer of new Set(required)) {
      const property = valueAt(given, pointer);
      if (isObject(property) && !allowsNull(property))
        view.report((at) => `makes the optional ${at} required, and not nullable`, { pointer });
    }
    for (const pointer of closed)
      view.report((at) => `closes ${at}, so the model can put nothing in it`, {
        cause: "bare-object",
        pointer,
      });
    view.strict = !obstacle;
    if (obstacle)
      view.report(
        (at) => `sends this tool partly converted and without strict mode, because ${at} ${obstacle.message}`,
        { harm: "model-told-less", pointer: obstacle.pointer },
      );
    else view.note("closes every object and requires every property, for strict mode");
    return schema;
  },
};

const allowsNull = (node: JsonObject): boolean =>
  hasType(node, "null") || listOf(node.anyOf ?? node.oneOf).some(isNullBranch);

export const agentsPython: Stage = {
  label: "OpenAI Agents SDK for Python",
  kind: "framework",
  ...recordedIn("openai/openai-agents-python", "0.10.5"),
  about: "The package `openai-agents` with its default settings. It leaves names as they are, dots included.",
  rules: [rootProperties, requiredChecked, contentGiven],
};

export const agentsPythonStrict: Stage = {
  ...agentsPython,
  label: "OpenAI Agents SDK for Python (strict)",
  about: "The same, with `convert_schemas_to_strict`.",
  rules: [rootProperties, endless, madeStrict, requiredChecked, contentGiven],
  sendsStrict: true,
};
