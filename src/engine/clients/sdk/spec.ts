import { memoize } from "../../cache/memoize.ts";
import { joinPointer } from "../../json/pointer.ts";
import { type JsonObject, omit } from "../../json/value.ts";
import { cite } from "../../rules/evidence.ts";
import { args, input, NUMBER, names, object, STRING } from "../../rules/examples.ts";
import { dialectOf } from "../../schema/dialect.ts";
import { describeIssue, memberPath } from "../../schema/issue.ts";
import { createValidator } from "../../schema/validator.ts";
import { code } from "../../text.ts";
import type { ViewDraft } from "../drafts.ts";
import { hasAny } from "../keywords.ts";
import { invalidSubschemas } from "../rejections.ts";
import { type Stage, withDefaults } from "../stage.ts";
import { memberProblems, outputMemberProblems } from "./list.ts";
import { isInterim, MALFORMED, MISMATCH, MISSING } from "./results.ts";

const HEADER = "x-mcp-header";
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const SECRET = /password|secret|api[-_]?key|(access|auth|bearer)[-_]?token/i;

/** Maps each header name, in lower case, to the pointer of its first use. */
const firstUsesOf = memoize(() => new Map<string, string>());

function headerProblem(node: JsonObject, { path, tool }: ViewDraft): string | undefined {
  const name = node[HEADER];
  if (typeof name !== "string" || !TOKEN.test(name)) return "is not a valid header name";
  if (path.length === 0 || path.some((key, index) => index % 2 === 0 && key !== "properties")) {
    return "is not reached from the root through `properties` alone";
  }
  if (node.type !== "string" && node.type !== "integer" && node.type !== "boolean") {
    return "is not on a string, an integer or a boolean";
  }
  const firstUses = firstUsesOf(tool.inputSchema);
  const pointer = joinPointer("", ...path);
  const first = firstUses.get(name.toLowerCase()) ?? pointer;
  firstUses.set(name.toLowerCase(), first);
  return first === pointer ? undefined : `repeats the name ${code(name)}`;
}

const TOOLS_PAGE = "https://modelcontextprotocol.io/specification/2026-07-28/server/tools";

function reportInvalid(schema: JsonObject, view: ViewDraft): undefined {
  for (const { pointer, clause } of invalidSubschemas(schema, dialectOf(schema)))
    view.report((at) => `requires valid schemas, but ${clause(at)}`, { pointer });
}

// The text of the specification is the behaviour itself, and needs no recording.
const RULES = withDefaults({ harm: "tool-lost", certainty: "observed" }, [
  {
    id: "spec/root-not-object",
    cause: "root-not-object",
    title: "The input root is not an object",
    summary: 'The root of an input schema must have `type: "object"`.',
    tool: (schema, view) =>
      schema.type === "object" ? undefined : view.report('requires `type: "object"` at the root'),
  },
  {
    id: "spec/invalid-schema",
    cause: "invalid-keyword",
    title: "A schema is not valid",
    summary: "A schema must be valid in the dialect that its `$schema` names, or else in 2020-12.",
    advice: "Write the keyword as the dialect requires, or name the right dialect in `$schema`.",
    output: reportInvalid,
    tool: reportInvalid,
  },
  {
    id: "spec/tool-name",
    cause: "tool-name",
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
    title: "A member of a tool has the wrong type",
    summary:
      "An optional member, such as `description` or `annotations`, may be left out, but not be null or of another type.",
    tool(_, view): undefined {
      const problems = [...memberProblems(view.tool), ...outputMemberProblems(view.tool)];
      if (problems.length > 0) view.report(`does not allow this tool: ${problems.join(", and ")}`);
    },
  },
  {
    id: "spec/invalid-header",
    cause: "header",
    title: "An `x-mcp-header` is invalid",
    summary:
      "An `x-mcp-header` must be a header name that no other has, on a string, integer or boolean that is reached through `properties` alone. Clients on HTTP must otherwise leave the tool out.",
    advice: "Correct the `x-mcp-header`, or remove it.",
    errors: [/invalid (?<keyword>x-mcp-header) declaration/],
    examples: args({ ...NUMBER, [HEADER]: "Page" }, { ...STRING, [HEADER]: "Page" }),
    enter(node, view): undefined {
      const problem = HEADER in node && headerProblem(node, view);
      if (!problem) return;
      view.report(
        (at) => `has clients on HTTP drop this tool, because the \`${HEADER}\` of ${at} ${problem}`,
      );
    },
  },
  {
    id: "spec/secret-header",
    cause: "header",
    severity: "warning",
    title: "A secret is copied into a header",
    summary:
      "A password, key or token should have no `x-mcp-header`, since proxies see headers. It is known by its name.",
    advice: "Remove the `x-mcp-header`.",
    examples: {
      flags: input(object({ api_key: { ...STRING, [HEADER]: "Key" } })),
      passes: input(object({ api_key: STRING })),
    },
    enter: (node, view) =>
      HEADER in node && SECRET.test(String(view.path.at(-1)))
        ? view.report((at) => `advises against an \`${HEADER}\` on ${at}, which looks like a secret`)
        : undefined,
  },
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
      const all = issues.map((issue) => ({
        path: memberPath(issue),
        keyword: issue.keyword,
        message: issue.path.length > 0 ? describeIssue(issue) : `it ${issue.message}`,
      }));
      if (valid === false && all[0])
        draft.reject(all[0].message, "", { pointer: "", path: all[0].path }, all);
    },
  },
]);

export const spec: Stage = {
  label: "MCP specification",
  kind: "sdk",
  version: "2026-07-28",
  about:
    "A client that changes nothing. What the specification forbids in a tool is reported, and its calls still go through; a result that breaks it is rejected.",
  evidence: [cite("vendor-docs", TOOLS_PAGE, "revision 2026-07-28")],
  rules: RULES,
  certainty: "observed",
  resultCertainty: "observed",
};
