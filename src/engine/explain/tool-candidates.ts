import type { Tool } from "../catalog/types.ts";
import { CLIENT_IDS } from "../clients/ids.ts";
import { reportOn } from "../findings/analyze-tool.ts";
import { ToolUnderTest } from "../findings/tool-under-test.ts";
import { formatPath, joinPointer } from "../json/pointer.ts";
import type { PreparedTool } from "../pipeline/types.ts";
import { PositionIndex } from "../samples/position-index.ts";
import { code } from "../text.ts";
import { candidatesAmong, reportedCandidate } from "./candidates.ts";
import { keywordCandidates } from "./keyword-candidates.ts";
import { PATH_SCORE } from "./scores.ts";
import type { Candidate, FailedValue, Match, ParsedError } from "./types.ts";

const REJECTED_RESULT = { schema: "output", harm: "result-refused" } as const;

/** The findings of one tool, in any client, that may cause the error. */
export async function candidatesIn(prepared: PreparedTool, parsed: ParsedError): Promise<Candidate[]> {
  const { tool } = prepared;
  const mismatch = parsed.matches.find(({ by, cause }) => by?.rejectsResult && cause !== "malformed-result");
  if (mismatch && parsed.failedValues.length > 0) return rejectedResult(tool, mismatch, parsed.failedValues);
  // A rule that only an older version has is found in that version.
  const clients = [...CLIENT_IDS, ...parsed.matches.flatMap(({ by }) => by?.client ?? [])];
  const { findings } = await reportOn(new ToolUnderTest(prepared), clients);
  const candidates = candidatesAmong(findings, parsed, tool);
  return candidates.length > 0
    ? candidates
    : [...missingResult(tool, parsed), ...keywordCandidates(tool, parsed)];
}

/** The candidate for a rejected result. A catalog holds no results, so the message is the only evidence. */
function rejectedResult(
  { name, outputSchema }: Tool,
  { by, sender }: Match,
  failedValues: FailedValue[],
): Candidate[] {
  if (!outputSchema || !by) return [];
  const positions = new PositionIndex(outputSchema);
  const pointers = failedValues.map((value) => violatedPointer(positions, value));
  const [pointer] = pointers;
  if (pointer === undefined || pointers.includes(undefined)) return [];
  const path = pathOf(failedValues[0] as FailedValue);
  const what = path.length > 0 ? code(formatPath(path)) : "its top level";
  const message = `${sender ?? "The client"} rejects a result of this tool, because ${what} is not as the output schema promises.`;
  return [reportedCandidate(by, { ...REJECTED_RESULT, tool: name, pointer, message }, PATH_SCORE.exact)];
}

/** The path of the rejected value, or of the property that it lacks. */
function pathOf({ path, clause }: FailedValue): FailedValue["path"] {
  const [, missing] =
    /requiredproperty["']([^"']+)["']/.exec(clause) ?? /'([^']+)'isarequiredproperty/.exec(clause) ?? [];
  return missing === undefined ? path : [...path, missing];
}

/** The pointer of the subschema that the value violates, if the schema has one. */
function violatedPointer(positions: PositionIndex, failed: FailedValue): string | undefined {
  const wanted = pathOf(failed);
  const position = positions.along(wanted);
  const isBoolean = position.merged.sources.some(({ schema }) => typeof schema === "boolean");
  if (position.path.length < wanted.length || isBoolean) return undefined;
  if (!/additionalproperties/i.test(failed.clause)) return position.pointer;
  const closed = position.variants
    .flatMap(({ parts }) => parts)
    .find(({ schema }) => schema.additionalProperties === false);
  return closed && joinPointer(closed.pointer, "additionalProperties");
}

function missingResult({ name, outputSchema }: Tool, { matches, tools }: ParsedError): Candidate[] {
  const { by, sender } =
    matches.find(({ by, cause }) => by?.rejectsResult && cause === "structured-missing") ?? {};
  if (!outputSchema || !by || !tools.includes(name)) return [];
  const message = `${sender ?? "The client"} rejects a result of this tool, which does not hold the \`structuredContent\` that its output schema promises.`;
  return [reportedCandidate(by, { ...REJECTED_RESULT, tool: name, message })];
}
