import { type OutputUnit, Validator } from "@cfworker/json-schema";
import { memoize } from "../../../cache/memoize.ts";
import { splitPointer, valueAt } from "../../../json/pointer.ts";
import { type JsonObject, toJson } from "../../../json/value.ts";
import { NUMBER_AS_TEXT } from "../../../rules/common-examples.ts";
import { args, STRING } from "../../../rules/examples.ts";
import { code } from "../../../text.ts";
import { argumentName, describeFailure } from "../../ajv/failures.ts";
import type { CallProblem } from "../../drafts.ts";
import { hasType } from "../../keywords.ts";
import { SDK_2 } from "../../sdk/validators.ts";
import type { ClientRule } from "../../stage.ts";
import { perCall, rejectEveryCall } from "../argument-check.ts";
import { seenIn } from "../packages.ts";

/** LangChain's own validator. It gets a copy, because it modifies the schema. */
const validatorOf = memoize((schema: JsonObject) => new Validator(toJson(schema) as JsonObject));

interface Rejection {
  clause: string;
  where: CallProblem;
  /** Set when the rejected value is a null that `nullable` allows. */
  isForNull?: boolean;
}

/** Why LangChain's validator rejects a call that Ajv accepts. */
function rejectionFrom(errors: OutputUnit[], args: JsonObject): Rejection | undefined {
  const pointerOf = ({ instanceLocation }: OutputUnit): string => decodeURI(instanceLocation.slice(1));
  const ofNull = errors.find((error) => error.keyword === "type" && valueAt(args, pointerOf(error)) === null);
  const error = ofNull ?? errors.at(-1);
  if (!error) return undefined;
  const path = splitPointer(pointerOf(error)).map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  const name = argumentName({ path });
  const harm = error.keyword === "format" ? "none" : "call-broken";
  return {
    clause: ofNull
      ? `${name} is null, and it does not read \`nullable\``
      : `${name} fails ${code(error.keyword)}`,
    where: { path, pointer: decodeURI(error.keywordLocation.slice(1)), harm },
    isForNull: ofNull !== undefined,
  };
}

/** Null if it is not known whether Ajv accepts the call. */
const rejectionOf = perCall(({ tool: { inputSchema }, args }): Rejection | null | undefined => {
  const failures = SDK_2.failures(inputSchema, args);
  if (failures?.[0]) {
    // The call is invalid for the schema or for a `format`, so rejecting it is harmless.
    const { pointer, path } = failures[0];
    return { clause: describeFailure(failures[0]), where: { pointer, path, harm: "none" } };
  }
  try {
    return (
      rejectionFrom(validatorOf(inputSchema).validate(args).errors, args) ?? (failures ? undefined : null)
    );
  } catch (error) {
    const [firstLine = ""] = (error as Error).message.split("\n");
    return { clause: `its validator throws ${code(firstLine)}`, where: { pointer: "" } };
  }
});

export const LANGCHAIN_ARGUMENT_RULES: ClientRule[] = [
  {
    id: "langchain/uncompilable",
    ...rejectEveryCall((schema) => SDK_2.compileError(schema)),
    summary:
      "Every call fails if Ajv cannot compile the schema: a `$ref` with no target, draft-04, a list under `items` with no `$schema`, or a `pattern` that Unicode mode rejects.",
    errors: [/ToolException: Error calling tool [^:]+: Error: /],
  },
  {
    id: "langchain/nullable-ignored",
    cause: "nullable-keyword",
    harm: "call-broken",
    title: "Null is rejected despite `nullable`",
    summary:
      "The first of two validators does not know `nullable`, so it rejects the null that the model was offered.",
    evidence: seenIn("@langchain/core"),
    examples: args({ ...STRING, nullable: true }, { type: ["string", "null"] }),
    enter(node, view): undefined {
      if (node.nullable === true && node.type !== undefined && !hasType(node, "null"))
        view.report((at) => `rejects null for ${at}, because it does not read \`nullable\``);
    },
    call(call) {
      const rejection = rejectionOf(call);
      if (rejection?.isForNull) call.reject(rejection.clause, rejection.where);
    },
  },
  {
    id: "langchain/arguments-checked",
    cause: "dialect",
    harm: "call-broken",
    title: "Arguments are checked twice",
    summary:
      "A call must pass `@cfworker/json-schema`, which reads every schema as 2019-09, and then Ajv. Both check formats. Null for an optional is rejected, and the model is not told what was wrong.",
    advice: "Keep to the keywords of JSON Schema 2020-12, and name that dialect in `$schema` or none.",
    errors: [/Received tool input did not match expected schema/],
    evidence: seenIn("@langchain/core"),
    examples: NUMBER_AS_TEXT,
    call(call) {
      const rejection = rejectionOf(call);
      call.isUncertain ||= rejection === null;
      if (rejection) call.reject(rejection.clause, rejection.where);
    },
  },
];
