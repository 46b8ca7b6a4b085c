import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import type { ZodType } from "zod";
import { formatPath, joinPointer, type Path, valueAt, valueIn } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, toJson } from "../../json/value.ts";
import { code, joinWords, lowerFirst } from "../../text.ts";
import type { Failure } from "../ajv/check.ts";
import { fitsFormat } from "../ajv/formats.ts";
import { argumentName, describeFailure } from "../ajv/run.ts";
import type { ResultDraft } from "../drafts.ts";
import { AS_TEXT_BLOCK } from "../steps/answer.ts";
import { SDK_1, SDK_2 } from "./validators.ts";

type Major = 1 | 2;

const VALIDATORS = { 1: SDK_1, 2: SDK_2 };

/** How many of the mismatches of a result a message names. */
const MAX_CLAUSES = 4;

/** SDK 2.x treats a result with one of these keys as another kind of result. */
const FOREIGN_KEYS = ["task", "inputRequests", "requestState"];

/** Parses a result with the real schema of SDK 1.x. That of 2.x is the same, but is not exported. */
export function checkShape(draft: ResultDraft, major: Major, shape: ZodType = CallToolResultSchema): void {
  const prefix = major === 2 ? "Invalid result for tools/call: " : "";
  const foreign =
    major === 2 && draft.result.content === undefined && FOREIGN_KEYS.find((key) => key in draft.result);
  if (foreign) {
    draft.reject(
      `it has ${code(foreign)} and no \`content\``,
      `${prefix}content is required when the body carries '${foreign}'`,
    );
    return;
  }
  const { data, error } = shape.safeParse(draft.result);
  const issue = error?.issues[0];
  if (!issue) draft.result = toJson(data) as JsonObject;
  else {
    const why =
      issue.code === "invalid_union" ? "it is not a valid content block" : lowerFirst(issue.message);
    draft.reject(`${code(formatPath(issue.path as Path))} is malformed (${why})`, prefix + error.message);
    const advice = adviceAt(draft.result, issue.path as Path);
    if (advice && draft.rejectedBy) draft.rejectedBy.rule = { ...draft.rejectedBy.rule, advice };
  }
}

const BLOCK_TYPES = ["text", "image", "audio", "resource", "resource_link"];

/** Advice that is more exact than the rule's, for the common mistakes. */
function adviceAt(result: JsonObject, path: Path): string | undefined {
  const value = valueAt(result, joinPointer("", ...path));
  if (value === null) return `Leave ${code(formatPath(path))} out in place of null.`;
  if (path[0] !== "content" || path.length !== 2) return undefined;
  const type = isObject(value) ? value.type : undefined;
  if (typeof type !== "string" || type === "text") return AS_TEXT_BLOCK;
  return BLOCK_TYPES.includes(type) ? undefined : `MCP has no block of type ${code(type)}. ${AS_TEXT_BLOCK}`;
}

/** The output schema to check results against. Undefined if it is absent, not of type object, or does not compile. */
function checkedSchema({ tool: { outputSchema } }: ResultDraft, major: Major): JsonObject | undefined {
  return outputSchema?.type === "object" && !VALIDATORS[major].compileError(outputSchema)
    ? outputSchema
    : undefined;
}

export function checkPresence(draft: ResultDraft, major: Major, schema = checkedSchema(draft, major)): void {
  const { structuredContent, isError } = draft.result;
  if (!schema || structuredContent !== undefined || isError) return;
  draft.reject(
    "the tool has an output schema and the result has no `structuredContent`",
    `${major === 1 ? "MCP error -32600: " : ""}Tool ${draft.tool.name} has an output schema but did not return structured content`,
  );
}

export function checkContent(draft: ResultDraft, major: Major, schema = checkedSchema(draft, major)): void {
  const { structuredContent, isError } = draft.result;
  if (!schema || structuredContent === undefined || (isError && major === 2)) return;
  const failures = VALIDATORS[major].failures(schema, structuredContent);
  draft.isUncertain ||= !failures;
  if (!failures?.[0]) return;
  const texts = failures.map((each) => `data${joinPointer("", ...each.path)} ${each.message}`).join(", ");
  const zoneless = new Set(
    failures.filter((each) => lacksZone(each, structuredContent)).map(({ path }) => formatPath(path)),
  );
  // Ajv lists the failures of a union's branches too, but the union's own failure is clearer.
  const own = failures.filter(({ union, path }) => !union || zoneless.has(formatPath(path)));
  const all = own.map((failure) => ({
    path: failure.property === undefined ? failure.path : [...failure.path, failure.property],
    keyword: zoneless.has(formatPath(failure.path)) ? "timeZone" : failure.keyword,
    message: zoneless.has(formatPath(failure.path))
      ? `${argumentName(failure)} has no time zone, such as \`Z\` or \`+02:00\`, which its \`format\` requires`
      : describeFailure(failure),
  }));
  const clauses = [...new Set(all.map(({ message }) => message))];
  if (clauses.length > MAX_CLAUSES) clauses.splice(MAX_CLAUSES, Infinity, "more");
  draft.reject(
    joinWords(clauses),
    `${major === 1 ? "MCP error -32602: " : ""}Structured content does not match the tool's output schema: ${texts}`,
    { pointer: own[0]?.pointer ?? "", path: all[0]?.path },
    all,
  );
}

/** True if a value fails its `format`, and would fit it with a time zone. */
function lacksZone({ keyword, node, path }: Failure, root: Json): boolean {
  if (keyword !== "format" || !isObject(node) || !["date-time", "time"].includes(String(node.format)))
    return false;
  return fitsFormat(String(node.format), `${valueIn(root, path)}Z`);
}
