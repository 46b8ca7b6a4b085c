import { type JsonObject, omit } from "../../json/value.ts";
import { cite } from "../../rules/evidence.ts";
import { names } from "../../rules/examples.ts";
import { dialectOf } from "../../schema/dialect.ts";
import { describeIssue } from "../../schema/issue.ts";
import { createValidator } from "../../schema/validator.ts";
import { code } from "../../text.ts";
import type { ViewDraft } from "../drafts.ts";
import { hasAny } from "../keywords.ts";
import { invalidSubschemas } from "../rejections.ts";
import type { ClientRule, Stage } from "../stage.ts";
import { HEADER_RULES } from "./headers.ts";
import { memberProblems, outputMemberProblems } from "./members.ts";
import { isInterim, MALFORMED, MISMATCH, MISSING } from "./results.ts";

const TOOLS_PAGE = "https://modelcontextprotocol.io/specification/2026-07-28/server/tools";

function reportInvalid(schema: JsonObject, view: ViewDraft): undefined {
  for (const { pointer, clause } of invalidSubschemas(schema, dialectOf(schema)))
    view.report((at) => `requires valid schemas, but ${clause(at)}`, { pointer });
}

const LIST_RULES: ClientRule[] = [
  {
    id: "spec/root-not-object",
    cause: "root-not-object",
    harm: "tool-lost",
    title: "The input root is not an object",
    summary: 'The root of an input schema must have `type: "object"`.',
    tool: (schema, view) =>
      schema.type === "object" ? undefined : view.report('requires `type: "object"` at the root'),
  },
  {
    id: "spec/invalid-schema",
    cause: "invalid-keyword",
    harm: "tool-lost",
    title: "A schema is not valid",
    summary: "A schema must be valid in the dialect that its `$schema` names, or else in 2020-12.",
    advice: "Write the keyword as the dialect requires, or name the right dialect in `$schema`.",
    output: reportInvalid,
    tool: reportInvalid,
  },
  {
    id: "spec/tool-name",
    cause: "tool-name",
    harm: "tool-lost",
    severity: "warning",
    title: "A tool's name is outside the pattern",
    summary: "A name should be 1 to 128 letters, digits, `_`, `-` or `.`.",
    examples: names("my tool"),
    tool: (_, view) =>
      /^[\w.-]{1,128}$/.test(view.name)
        ? undefined
        : view.report("asks for a name of 1 to 128 letters, digits, `_`, `-` or `.`"),
  },
  {
    id: "spec/malformed-member",
    cause: "malformed-member",
    harm: "tool-lost",
    title: "A member of a tool has the wrong type",
    summary:
      "An optional member, such as `description` or `annotations`, may be left out, but not be null or of another type.",
    tool(_, view): undefined {
      const problems = [...memberProblems(view.tool), ...outputMemberProblems(view.tool)];
      if (problems.length > 0) view.report(`does not allow this tool: ${problems.join(", and ")}`);
    },
  },
];

const RESULT_RULES: ClientRule[] = [
  {
    id: "spec/result-malformed",
    ...MALFORMED,
    title: "A result is malformed",
    summary:
      'A result needs `content`, and its members must be of their kinds. `structuredContent` may be any JSON value. One with `resultType: "input_required"` needs only `inputRequests` or `requestState`.',
    async result(draft) {
      const whole = draft.result;
      const needed = isInterim(whole) ? ["inputRequests", "requestState"] : ["content"];
      if (!hasAny(whole, needed)) return draft.reject(`it has no ${needed.map(code).join(" or ")}`, "");
      const { checkShape } = await import("./result-checks.ts");
      draft.result = omit(whole, "structuredContent");
      checkShape(draft, 1);
      draft.result = whole;
    },
  },
  {
    id: "spec/structured-missing",
    ...MISSING,
    title: "A result has no `structuredContent`",
    errors: [
      /has an output schema but no structured content was provided/,
      /outputSchema defined but no structured output returned/,
    ],
    result(draft) {
      const { structuredContent, isError } = draft.result;
      if (!draft.tool.outputSchema || structuredContent !== undefined || isError || isInterim(draft.result))
        return;
      draft.reject("the tool has an output schema and the result has no `structuredContent`", "");
    },
  },
  {
    id: "spec/result-mismatch",
    ...MISMATCH,
    title: "A result fails its output schema",
    summary: "`structuredContent` must conform to the output schema, and clients should check that it does.",
    errors: [
      /Invalid structured content (?:for|returned by) tool/,
      /Output validation error: (?!Tool|outputSchema|Invalid structured)/,
    ],
    result(draft) {
      const { outputSchema } = draft.tool;
      const { structuredContent, isError } = draft.result;
      if (!outputSchema || structuredContent === undefined || isError) return;
      const { valid, issues } = createValidator(outputSchema)(structuredContent);
      draft.isUncertain ||= valid === null;
      if (valid === false && issues[0])
        draft.reject(describeIssue(issues[0]), "", { pointer: "", path: issues[0].path });
    },
  },
];

export const spec: Stage = {
  label: "MCP specification",
  kind: "sdk",
  version: "2026-07-28",
  about:
    "A client that changes nothing. What the specification forbids in a tool is reported, and its calls still go through; a result that breaks it is rejected.",
  evidence: [cite("vendor-docs", TOOLS_PAGE, "revision 2026-07-28")],
  // The text of the specification is the behaviour itself, and needs no recording.
  rules: [...LIST_RULES, ...HEADER_RULES, ...RESULT_RULES].map((rule) => ({
    ...rule,
    certainty: "observed",
  })),
  certainty: "observed",
  resultCertainty: "observed",
};
