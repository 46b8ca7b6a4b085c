import { isObject, type JsonObject } from "../../json/value.ts";
import { POINT } from "../../rules/common-examples.ts";
import { outputs } from "../../rules/examples.ts";
import { dialectOf } from "../../schema/dialect.ts";
import { describeIssue, memberPath } from "../../schema/issue.ts";
import { metaErrors } from "../../schema/meta.ts";
import { refsOf } from "../../schema/refs.ts";
import { createValidator } from "../../schema/validator.ts";
import { withoutKeywords } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import type { ResultDraft } from "../drafts.ts";
import { recordedIn, type Stage } from "../stage.ts";
import { contentProblem } from "../steps/content.ts";
import { outputSubschemaName } from "../wording.ts";
import { MALFORMED, MISMATCH, MISSING } from "./results.ts";

/** The schema that a result must fit. An error is not checked. */
function schemaFor({ tool, result }: ResultDraft): JsonObject | undefined {
  return result.isError ? undefined : tool.outputSchema;
}

export const sdkPython: Stage = {
  label: "MCP Python SDK client",
  kind: "sdk",
  ...recordedIn("modelcontextprotocol/python-sdk", "1.28.1"),
  about:
    "`ClientSession` of the package `mcp`. It lists tools with any schema, and checks results but no arguments.",
  rules: [
    {
      id: "mcp-sdk-python/result-malformed",
      ...MALFORMED,
      summary:
        "A result must have `content`, even beside `structuredContent`, which must be an object or null.",
      errors: [/validation errors? for CallToolResult/],
      result(draft) {
        const { content, structuredContent = null } = draft.result;
        const problem = contentProblem(content);
        const thrown = "1 validation error for CallToolResult\n";
        if (problem) draft.reject(problem, `${thrown}content`);
        else if (structuredContent !== null && !isObject(structuredContent))
          draft.reject("`structuredContent` is not an object", `${thrown}structuredContent`);
      },
    },
    {
      id: "mcp-sdk-python/structured-missing",
      ...MISSING,
      result(draft) {
        if (!schemaFor(draft) || draft.result.structuredContent) return;
        draft.reject(
          "the tool has an output schema and the result has no `structuredContent`",
          `Tool ${draft.tool.name} has an output schema but did not return structured content`,
        );
      },
    },
    {
      id: "mcp-sdk-python/output-invalid",
      cause: "invalid-keyword",
      harm: "result-refused",
      title: "An invalid output schema fails every result",
      summary:
        "The call is sent, and the schema is checked with its result. Without `$schema` it must be valid 2020-12.",
      advice: "Correct the output schema at that location, or declare its dialect in `$schema`.",
      errors: [/Invalid schema for tool/],
      examples: outputs({ type: "array", items: [POINT, POINT] }, POINT),
      output(schema, view) {
        const [error] = metaErrors(schema, dialectOf(schema));
        if (error)
          view.report((at) => `rejects every result, because ${at} is not valid: ${error.message}`, {
            pointer: error.pointer,
          });
      },
      result(draft) {
        const schema = schemaFor(draft);
        const [error] = schema ? metaErrors(schema, dialectOf(schema)) : [];
        if (!error) return;
        const cause = `${outputSubschemaName(error.pointer)} is not valid: ${error.message}`;
        draft.reject(cause, `Invalid schema for tool ${draft.tool.name}: …`, error);
      },
    },
    {
      id: "mcp-sdk-python/result-mismatch",
      ...MISMATCH,
      summary:
        "It ignores `format` and `nullable`. A `$ref` with no target fails each result that reaches it.",
      errors: [/Invalid structured content returned by tool/, /PointerToNowhere/],
      result(draft) {
        const schema = schemaFor(draft);
        if (!schema) return;
        const value = draft.result.structuredContent as JsonObject;
        // The reference validator honours OpenAPI's `nullable`, and Python's does not.
        const { valid, issues } = createValidator(withoutKeywords(schema, "nullable"))(value);
        const all = issues.map((issue) => ({
          path: memberPath(issue),
          keyword: issue.keyword,
          message: describeIssue({ ...issue, path: ["structuredContent", ...issue.path] }),
        }));
        const [issue] = all;
        const [dangling] = valid === null ? refsOf(schema).dangling() : [];
        if (dangling)
          draft.reject(
            `${code(dangling.ref)} has no target`,
            `PointerToNowhere: '${dangling.ref.slice(1)}' does not exist within …`,
            dangling,
          );
        else if (valid === null) draft.isUncertain = true;
        else if (issue)
          draft.reject(
            issue.message,
            `Invalid structured content returned by tool ${draft.tool.name}: …`,
            { pointer: "", path: issue.path },
            all,
          );
      },
    },
  ],
};
