import { memoize } from "../../../cache/memoize.ts";
import { joinPointer, type Path, valueAt } from "../../../json/pointer.ts";
import { getOwn, isObject, type Json, type JsonObject, listOf, nestsDeeper } from "../../../json/value.ts";
import { arg, closedObject, optionalArg, STRING } from "../../../rules/examples.ts";
import { refsOf } from "../../../schema/refs.ts";
import { isBlank, requiredOf } from "../../../schema/walk.ts";
import { codeList } from "../../../text.ts";
import { ROOT_PROPERTIES_ADDED } from "../../common-rules.ts";
import { hasType, isNullBranch, optionalNames } from "../../keywords.ts";
import { type ClientRule, recordedIn, type Stage } from "../../stage.ts";
import { asTextOrImage, blocksOf, CONTENT_ONLY } from "../../steps/content.ts";

/** Stands in for Python's recursion limit. Only a schema that has come to contain itself is this deep. */
const MAX_LEVELS = 500;

/** Why a schema cannot be made strict. The message is a clause about the subschema at `pointer`. */
class Obstacle extends Error {
  readonly pointer: string;

  constructor(pointer: string, problem: string) {
    super(problem);
    this.pointer = pointer;
  }
}

interface Conversion {
  schema: JsonObject;
  obstacle?: Obstacle;
  /** Set when inlining made the schema contain itself. It must then not be walked. */
  isEndless: boolean;
  /** The pointers of the optional properties that became required. */
  required: string[];
  /** The pointers of the free-form objects that were closed. */
  closed: string[];
}

/** It reads a pointer's keys as they are written, and only in objects. */
function resolve(root: JsonObject, ref: Json): Json | undefined {
  if (typeof ref !== "string" || !ref.startsWith("#/")) return undefined;
  const keys = ref.slice(2).split("/");
  return keys.reduce<Json | undefined>((node, key) => (isObject(node) ? getOwn(node, key) : undefined), root);
}

/** Makes a schema strict as the SDK does: in place, so a failure leaves it partly converted. */
function convertToStrict(given: JsonObject): Conversion {
  const root = structuredClone(given);
  const conversion: Conversion = { schema: root, isEndless: false, required: [], closed: [] };

  function convert(node: Json, pointer: string, level: number): JsonObject {
    if (!isObject(node)) throw new Obstacle(pointer, "is not an object");
    if (level > MAX_LEVELS) throw new Obstacle(pointer, "contains itself");
    const child = (schema: Json, ...path: Path): JsonObject =>
      convert(schema, joinPointer(pointer, ...path), level + 1);
    const members = (keyword: string): void => {
      const named = node[keyword];
      if (isObject(named)) for (const [name, schema] of Object.entries(named)) child(schema, keyword, name);
    };
    const branches = (keyword: string): JsonObject[] =>
      listOf(node[keyword]).map((each, index) => child(each, keyword, index));

    members("$defs");
    members("definitions");
    if (node.type === "object") close(node, pointer, conversion);
    if (isObject(node.properties)) {
      conversion.required.push(
        ...optionalNames(node).map((name) => joinPointer(pointer, "properties", name)),
      );
      node.required = Object.keys(node.properties);
    }
    members("properties");
    if (isObject(node.items)) child(node.items, "items");
    branches("anyOf");
    if (Array.isArray(node.oneOf)) {
      node.anyOf = [...listOf(node.anyOf), ...branches("oneOf")];
      delete node.oneOf;
    }
    const [only, ...others] = branches("allOf");
    if (only && others.length === 0) {
      Object.assign(node, only);
      delete node.allOf;
    }
    if (node.default === null) delete node.default;
    if (!node.$ref || Object.keys(node).length === 1) return node;

    // A `$ref` with other keywords beside it is inlined. The two then share their subschemas.
    const target = resolve(root, node.$ref);
    if (!isObject(target)) throw new Obstacle(pointer, "has a `$ref` that it cannot follow");
    Object.assign(node, { ...target, ...node });
    delete node.$ref;
    return convert(node, pointer, level + 1);
  }

  try {
    convert(root, "", 0);
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    conversion.obstacle = error;
    conversion.isEndless = nestsDeeper(root, MAX_LEVELS);
  }
  return conversion;
}

function close(node: JsonObject, pointer: string, { closed }: Conversion): void {
  const { additionalProperties: others } = node;
  if (others === true || (isObject(others) && !isBlank(others)))
    throw new Obstacle(pointer, "takes undeclared keys");
  if (others !== undefined) return;
  if (pointer !== "" && !node.properties) closed.push(pointer);
  node.additionalProperties = false;
}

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
