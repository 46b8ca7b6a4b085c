import { memoize } from "../../../cache/memoize.ts";
import { joinPointer, valueAt } from "../../../json/pointer.ts";
import { isObject, type Json, type JsonObject, mapValues, omit } from "../../../json/value.ts";
import { DRAFT_07, NUMBER_AS_TEXT } from "../../../rules/common-examples.ts";
import { input, object, tool } from "../../../rules/examples.ts";
import { DIALECT_URIS } from "../../../schema/dialect.ts";
import { metaErrors } from "../../../schema/meta.ts";
import { mapSubschemas, pointersWhere, propertiesOf, type Schema } from "../../../schema/walk.ts";
import { code } from "../../../text.ts";
import { describeFailure } from "../../ajv/run.ts";
import { hasAny } from "../../keywords.ts";
import { SDK_2, type SdkFailure } from "../../sdk/validators.ts";
import { HARMLESS, withDefaults } from "../../stage.ts";
import { type CompileProblem, perCall, rejectEveryCall } from "../argument-check.ts";

function withPrefixItems(schema: Schema): Json {
  if (!isObject(schema)) return schema;
  const node = mapSubschemas(schema, withPrefixItems);
  if (!Array.isArray(node.items)) return node;
  const rest = node.additionalItems !== undefined && { items: node.additionalItems };
  return { ...omit(node, "items", "additionalItems"), prefixItems: node.items, ...rest };
}

const NOT_REWRITABLE = [
  "$recursiveRef",
  "$recursiveAnchor",
  "unevaluatedItems",
  "prefixItems",
  "contentSchema",
];

/** The schema that Mastra checks calls against. No dialect means 2020-12, and simple 2019-09 is rewritten to it. */
const inOwnDialect = memoize((schema: JsonObject): JsonObject => {
  const $schema = DIALECT_URIS["2020-12"];
  if (!schema.$schema) return { ...schema, $schema };
  if (typeof schema.$schema !== "string" || !schema.$schema.includes("/2019-09/")) return schema;
  const obstacles = pointersWhere(schema, (node, pointer) => {
    const pointsIntoTuple =
      typeof node.$ref === "string" && /\/(items\/\d+|additionalItems)(\/|$)/.test(node.$ref);
    return pointsIntoTuple || hasAny(node, NOT_REWRITABLE) || (pointer !== "" && Boolean(node.$schema));
  });
  return obstacles.length === 0 ? { ...(withPrefixItems(schema) as JsonObject), $schema } : schema;
});

/** Mastra's Ajv knows only two dialects. Unlike the SDK's, it also validates a schema against its meta-schema. */
const compileErrorOf = memoize((given: JsonObject): CompileProblem | undefined => {
  const schema = inOwnDialect(given);
  const uri = typeof schema.$schema === "string" ? schema.$schema : "";
  const known =
    /^(https:\/\/json-schema\.org\/draft\/2020-12|http:\/\/json-schema\.org\/draft-07)\/schema#?$/;
  if (!known.test(uri)) return { pointer: "", cause: "dialect", reason: `the dialect ${code(uri)}` };
  const [problem] = metaErrors(schema, uri.includes("2020-12") ? "2020-12" : "draft-07");
  const error = SDK_2.compileError(schema);
  if (error || !problem) return error;
  return {
    pointer: problem.pointer,
    cause: "invalid-keyword",
    reason: `a malformed ${code(problem.keyword)}`,
  };
});

/** Removes the null members at these pointers, or all of them if there are none. */
function withoutNulls(value: Json, pointers: Set<string>, at = ""): Json {
  if (Array.isArray(value)) return value.map((item, index) => withoutNulls(item, pointers, `${at}/${index}`));
  if (!isObject(value)) return value;
  const isPicked = (key: string): boolean => pointers.size === 0 || pointers.has(joinPointer(at, key));
  const kept = Object.entries(value).filter(([key, member]) => member !== null || !isPicked(key));
  return mapValues(Object.fromEntries(kept), (member, key) =>
    withoutNulls(member, pointers, joinPointer(at, key)),
  );
}

/** The call as Mastra repairs it, if it can. */
function repair(
  schema: JsonObject,
  args: JsonObject,
  failures: SdkFailure[],
): [JsonObject, clause: string] | undefined {
  const passes = (attempt: JsonObject): boolean => !SDK_2.failures(schema, attempt)?.length;
  const pointers = failures.map(({ path }) => joinPointer("", ...path));
  const rejectedNulls = new Set(pointers.filter((pointer) => valueAt(args, pointer) === null));
  const stripped = withoutNulls(args, rejectedNulls) as JsonObject;
  if (passes(stripped)) return [stripped, "leaves out the nulls that the schema rejects"];

  const rest = rejectedNulls.size > 0 ? stripped : args;
  const prompt = [rest.query, rest.message, rest.input].find((text) => typeof text === "string");
  const lacksPrompt = "prompt" in propertiesOf(schema) && (rest.prompt ?? null) === null;
  if (!lacksPrompt || prompt === undefined || !passes({ ...rest, prompt })) return undefined;
  return [{ ...rest, prompt }, "fills the missing `prompt` with another argument's text"];
}

/** Undefined for a valid call, and null if that is not known. */
const checkCall = perCall(({ tool, args }) => {
  const schema = inOwnDialect(tool.inputSchema);
  const failures = SDK_2.failures(schema, args);
  if (!failures) return null;
  return failures[0] && { failure: failures[0], repaired: repair(schema, args, failures) };
});

export const MASTRA_ARGUMENT_RULES = withDefaults(HARMLESS, [
  {
    id: "mastra/dialect",
    title: "The schema is labelled draft-07",
    summary:
      "Every schema is labelled draft-07. The tuples of a 2019-09 schema are first rewritten as `prefixItems`.",
    examples: { flags: tool(), passes: input(object({}, { $schema: DRAFT_07 })) },
    tool(schema, view) {
      const $schema = DIALECT_URIS["draft-07"];
      if (schema.$schema === $schema) return undefined;
      view.note("labels the schema as draft-07");
      return { ...inOwnDialect(schema), $schema };
    },
  },
  {
    id: "mastra/uncompilable",
    ...rejectEveryCall(compileErrorOf),
    summary:
      "Every call fails if Ajv cannot compile the schema: a `$ref` with no target, a dialect before draft-07, a list under `items` with no `$schema`, or a `pattern` that Unicode mode rejects.",
    errors: [/root: Schema validation error: /],
  },
  {
    id: "mastra/arguments-checked",
    title: "Arguments are checked",
    summary:
      "Ajv checks a call against the server's own schema, formats included. A call that fails is tried again without the rejected nulls, and then with a missing `prompt` taken from `query`, `message` or `input`.",
    advice: "Nothing needs to change: only calls that the schema or a `format` rules out are touched.",
    errors: [/Tool input validation failed for /],
    examples: NUMBER_AS_TEXT,
    call(call) {
      const verdict = checkCall(call);
      call.isUncertain ||= verdict === null;
      if (!verdict) return;
      const { failure, repaired } = verdict;
      const where = { pointer: failure.pointer, path: failure.path, harm: "none" } as const;
      if (repaired) call.change(...repaired, where);
      else call.reject(describeFailure(failure), where);
    },
  },
]);
