import { memoize } from "../../../cache/memoize.ts";
import { joinPointer, valueAt } from "../../../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../../../json/value.ts";
import { DANGLING_REF, NUMBER_AS_TEXT } from "../../../rules/common-examples.ts";
import { metaErrors } from "../../../schema/meta.ts";
import { propertiesOf } from "../../../schema/walk.ts";
import { code } from "../../../text.ts";
import type { ClientRule } from "../../rule.ts";
import { SDK_2, type SdkFailure } from "../../sdk/validators.ts";
import { type CompileProblem, perCall, rejectEveryCall } from "../argument-check.ts";
import { seenIn } from "../packages.ts";
import { inOwnDialect } from "./dialect.ts";

const SEEN = seenIn("@mastra/core");

/** Mastra's Ajv knows only two dialects. Unlike the SDK's, it also validates a schema against its meta-schema. */
const compileErrorOf = memoize((given: JsonObject): CompileProblem | undefined => {
  const schema = inOwnDialect(given);
  const uri = typeof schema.$schema === "string" ? schema.$schema : "";
  const known =
    /^(https:\/\/json-schema\.org\/draft\/2020-12|http:\/\/json-schema\.org\/draft-07)\/schema#?$/;
  if (!known.test(uri)) return { pointer: "", cause: "dialect", reason: `the dialect ${code(uri)}` };
  const [problem] = metaErrors(schema, uri.includes("2020-12") ? "2020-12" : "draft-07");
  return (
    SDK_2.compileError(schema) ??
    (problem && {
      pointer: problem.pointer,
      cause: "invalid-keyword",
      reason: `a malformed ${code(problem.keyword)}`,
    })
  );
});

const uncallable: ClientRule = {
  id: "mastra/uncompilable",
  cause: "invalid-keyword",
  harm: "call-broken",
  title: "A tool is listed but cannot be called",
  summary:
    "Every call fails if Ajv cannot compile the schema: a `$ref` with no target, a dialect before draft-07, a list under `items` with no `$schema`, or a `pattern` that Unicode mode rejects.",
  advice: "Make the schema valid JSON Schema 2020-12.",
  errors: [/root: Schema validation error: /],
  evidence: SEEN,
  examples: DANGLING_REF,
  ...rejectEveryCall(compileErrorOf),
};

/** Removes the null members whose pointer `isPicked` accepts. */
function withoutNulls(value: Json, isPicked: (pointer: string) => boolean, at = ""): Json {
  if (Array.isArray(value)) return value.map((item, index) => withoutNulls(item, isPicked, `${at}/${index}`));
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(
    ([key, member]) => member !== null || !isPicked(joinPointer(at, key)),
  );
  return Object.fromEntries(
    kept.map(([key, member]) => [key, withoutNulls(member, isPicked, joinPointer(at, key))]),
  );
}

/** Undefined for a valid call. Otherwise the failure, and the repaired call if Mastra can repair it. */
const checkCall = perCall(
  ({ tool, args }): { failure: SdkFailure; fixed?: [JsonObject, clause: string] } | undefined => {
    const schema = inOwnDialect(tool.inputSchema);
    const passes = (attempt: JsonObject): boolean => !SDK_2.failures(schema, attempt)?.length;
    const failures = SDK_2.failures(schema, args) ?? [];
    const [failure] = failures;
    if (!failure) return undefined;
    const rejectedNulls = new Set(
      failures
        .map(({ path }) => joinPointer("", ...path))
        .filter((pointer) => valueAt(args, pointer) === null),
    );
    const stripped = withoutNulls(
      args,
      (pointer) => rejectedNulls.size === 0 || rejectedNulls.has(pointer),
    ) as JsonObject;
    if (passes(stripped))
      return { failure, fixed: [stripped, "leaves out the nulls that the schema rejects"] };

    const rest = rejectedNulls.size > 0 ? stripped : args;
    const prompt = [rest.query, rest.message, rest.input].find((text) => typeof text === "string");
    const lacksPrompt = "prompt" in propertiesOf(schema) && (rest.prompt ?? null) === null;
    return lacksPrompt && prompt !== undefined && passes({ ...rest, prompt })
      ? { failure, fixed: [{ ...rest, prompt }, "fills the missing `prompt` with another argument's text"] }
      : { failure };
  },
);

const argumentsChecked: ClientRule = {
  id: "mastra/arguments-checked",
  cause: "client-habit",
  harm: "none",
  title: "Arguments are checked",
  summary:
    "Ajv checks a call against the server's own schema, formats included. A call that fails is tried again without the rejected nulls, and then with a missing `prompt` taken from `query`, `message` or `input`.",
  advice: "Nothing needs to change: only calls that the schema or a `format` rules out are touched.",
  errors: [/Tool input validation failed for /],
  evidence: SEEN,
  examples: NUMBER_AS_TEXT,
  call(call) {
    const verdict = checkCall(call);
    if (!verdict) return;
    const where = { ...verdict.failure, harm: "none" } as const;
    if (verdict.fixed) call.change(...verdict.fixed, where);
    else call.reject(verdict.failure.clause, where);
  },
};

export const MASTRA_ARGUMENT_RULES = [uncallable, argumentsChecked];
