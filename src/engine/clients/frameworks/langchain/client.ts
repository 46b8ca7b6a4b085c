import { type OutputUnit, Validator } from "@cfworker/json-schema";
import { memoize } from "../../../cache/memoize.ts";
import { splitPointer, valueAt } from "../../../json/pointer.ts";
import { type JsonObject, toJson } from "../../../json/value.ts";
import { NUMBER_AS_TEXT } from "../../../rules/common-examples.ts";
import { args, STRING } from "../../../rules/examples.ts";
import { COMBINATORS } from "../../../schema/walk.ts";
import { code, codeList } from "../../../text.ts";
import { argumentName, describeFailure } from "../../ajv/run.ts";
import { NAME_PREFIXED, ROOT_PROPERTIES_ADDED } from "../../common-rules.ts";
import type { CallProblem } from "../../drafts.ts";
import { hasType } from "../../keywords.ts";
import { SDK_2 } from "../../sdk/validators.ts";
import { type Stage, withDefaults } from "../../stage.ts";
import { blocksOf, CONTENT_ONLY } from "../../steps/content.ts";
import { perCall, rejectEveryCall } from "../argument-check.ts";
import { framework, seenIn } from "../packages.ts";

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

const ARGUMENT_RULES = withDefaults({ harm: "call-broken" }, [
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
]);

const isForModel = ({ type }: JsonObject): boolean => type !== "resource";

export const langchain: Stage = {
  label: "LangChain",
  ...framework("langchain", "@langchain/core", "@langchain/mcp-adapters"),
  about: "LangChain.js: an agent with the tools of an `MCPAdapter`. `ChatOpenAI` changes nothing more.",
  rules: [
    {
      id: "langchain/name",
      ...NAME_PREFIXED,
      summary: "A tool is named `<server>_<tool>`. Nothing is rewritten or cut to suit the provider.",
      name: (name, serverName) => `${serverName}_${name}`,
    },
    { id: "langchain/root-properties", ...ROOT_PROPERTIES_ADDED },
    ...ARGUMENT_RULES,
    {
      id: "langchain/result",
      ...CONTENT_ONLY,
      summary:
        "The model is given `content`, except embedded resources. They and `structuredContent` go to the program as artifacts. For a result that the MCP client rejects, it is given the error.",
      result(draft) {
        const blocks = blocksOf(draft.result).filter(isForModel);
        const [only, ...others] = blocks;
        draft.given = only?.type === "text" && others.length === 0 ? only.text : blocks;
      },
      afterRejection(draft) {
        const kind = draft.rejectedBy?.rule.cause === "malformed-result" ? "SdkError" : "ProtocolError";
        return `ToolException: Error calling tool ${draft.tool.name}: ${kind}: ${draft.thrown}\n Please fix your mistakes.`;
      },
    },
  ],
  javascript: true,
};

export const langchainAnthropic: Stage = {
  label: "LangChain for Anthropic",
  ...framework("@langchain/anthropic"),
  about: "`ChatAnthropic`, without `strict`.",
  rules: [
    {
      id: "langchain/anthropic-root-combinator",
      cause: "root-union",
      harm: "tool-lost",
      title: "A tool whose root has `anyOf`, `oneOf` or `allOf` is left out of the request, with no message",
      tool(schema, view): undefined {
        const found = COMBINATORS.filter((keyword) => keyword in schema);
        if (found.length > 0) view.block(`its root has ${codeList(found)}`);
      },
    },
  ],
};
