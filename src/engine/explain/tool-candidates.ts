import type { Tool } from "../catalog/types.ts";
import { CAUSES } from "../causes/index.ts";
import { CLIENT_IDS } from "../clients/ids.ts";
import { subschemaName } from "../clients/wording.ts";
import { reportOn } from "../findings/analyze-tool.ts";
import { createFinding } from "../findings/create.ts";
import { ToolUnderTest } from "../findings/tool-under-test.ts";
import type { Finding, LocatedFinding } from "../findings/types.ts";
import { formatPath, joinPointer, valueAt } from "../json/pointer.ts";
import { isObject } from "../json/value.ts";
import { runResult } from "../pipeline/result.ts";
import type { PreparedTool } from "../pipeline/types.ts";
import { POINT } from "../rules/common-examples.ts";
import { args } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import { PositionIndex } from "../samples/position-index.ts";
import { nearestProperty } from "../schema/steps.ts";
import { walkSchema } from "../schema/walk.ts";
import { code } from "../text.ts";
import { candidatesAmong, hasNamedParts, reportedCandidate, takes } from "./candidates.ts";
import { readErrorText } from "./message.ts";
import { failedValues } from "./named-paths.ts";
import { PATH_SCORE, RULE_SCORE, scorePaths } from "./scores.ts";
import type { Candidate, FailedValue, Match, ParsedError } from "./types.ts";

const REJECTED_RESULT = { schema: "output", harm: "result-refused" } as const;

/** The findings of one tool, in any client, that may cause the error. `recorded` are those on its calls in a log. */
export async function candidatesIn(
  prepared: PreparedTool,
  parsed: ParsedError,
  recorded: LocatedFinding[] = [],
): Promise<Candidate[]> {
  const { tool } = prepared;
  const mismatch = parsed.matches.find(({ by, cause }) => by?.rejectsResult && cause !== "malformed-result");
  if (mismatch && parsed.failedValues.length > 0) {
    const [candidate] = rejectedResult(tool, mismatch, parsed.failedValues);
    if (!candidate) return [];
    return [{ ...candidate, recordedLine: await lineOfRejected(prepared, parsed.failedValues, recorded) }];
  }
  // A rule that only an older version has is found in that version.
  const clients = [...CLIENT_IDS, ...parsed.matches.flatMap(({ by }) => by?.client ?? [])];
  const { findings } = await reportOn(new ToolUnderTest(prepared), clients);
  // An answer goes into bug reports, so it quotes nothing from the log.
  const unquoted = recorded.flatMap((each) =>
    each.recorded ? { ...each, message: each.recorded.redactedMessage } : [],
  );
  const candidates = candidatesAmong([...findings, ...unquoted], parsed, tool).map((candidate) => {
    const { schema, pointer, harm } = candidate.finding;
    const shown = recorded.find(
      (each) => each.schema === schema && each.pointer === pointer && each.harm === harm,
    );
    return { ...candidate, recordedLine: shown?.position?.line };
  });
  return candidates.length > 0
    ? candidates
    : [...missingResult(tool, parsed), ...keywordCandidates(tool, parsed)];
}

/** The line of a recorded result that its client or the server rejects for the same values, in the same words. */
async function lineOfRejected(
  prepared: PreparedTool,
  wanted: FailedValue[],
  recorded: LocatedFinding[],
): Promise<number | undefined> {
  // Which item of an array fails differs from result to result.
  const keyOf = ({ path, clause }: FailedValue): string =>
    `${path.filter((step) => typeof step === "string")} ${clause}`;
  for (const { cause, client, witness, position } of recorded) {
    if (cause !== "result-mismatch" || !witness) continue;
    const error = client
      ? (await runResult(prepared, client, witness)).thrown
      : String(valueAt(witness, "/content/0/text"));
    const keys = failedValues(readErrorText(error)).map(keyOf);
    // A pasted message may go on after the validator's words.
    if (wanted.every((value) => keys.some((key) => keyOf(value).startsWith(key)))) return position?.line;
  }
  return undefined;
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

const namedKeyword = defineRule({
  id: "explain/named-keyword",
  cause: "unsupported-keyword",
  harm: "request-refused",
  title: "An error message rejects a keyword",
  summary: "Only `wiretype explain` reports it, for a keyword that none of the modelled clients rejects.",
  advice: "Leave the keyword out, and say in the description what the model needs to know.",
  examples: {
    ...args({ ...POINT, maxProperties: 1 }, POINT),
    error: "Invalid schema for function 'my_tool': unsupported keyword 'maxProperties'",
  },
});

/** No program rejects these with every value, so a message that names one is about its value. */
const COMMON_KEYWORDS = ["type", "properties", "required", "description", "title", "items", "enum"];

/** The keyword that a message rejects wherever a subschema fits the match. */
function rejectedKeyword({ cause, keyword, type, value }: Match): string | undefined {
  if (!CAUSES[cause].rejectsKeyword) return value === undefined ? undefined : CAUSES[cause].quotedKeyword;
  return type === undefined && COMMON_KEYWORDS.includes(keyword ?? "") ? undefined : keyword;
}

/** Finds what the message rejects and no modelled client does. The message is the only evidence. */
function keywordCandidates({ name, inputSchema }: Tool, parsed: ParsedError): Candidate[] {
  const candidates: Candidate[] = [];
  for (const match of parsed.matches) {
    const { by, problem } = match;
    const keyword = problem ? match.keyword : rejectedKeyword(match);
    if (keyword === undefined && !problem) continue;
    // The sender's own rule passed this tool, so only an exact path overrules it.
    const isNull = match.cause === "null-for-optional";
    const minScore = by || isNull ? PATH_SCORE.similar : PATH_SCORE.unknown;
    walkSchema(inputSchema, (node, pointer) => {
      if (!isObject(node) || !hasNamedParts(node, { ...match, keyword })) return;
      if (isNull && (pointer !== nearestProperty(pointer) || takes(node, "null"))) return;
      const scores = scorePaths(parsed.paths, inputSchema, pointer);
      if (scores.pathScore < minScore) return;
      const finding = findingOf(match, keyword ?? "", name, pointer);
      candidates.push({ finding, ...scores, ruleScore: RULE_SCORE.relatedCause });
    });
  }
  return candidates;
}

function findingOf(match: Match, keyword: string, tool: string, pointer: string): Finding {
  const { by, value } = match;
  // The checks found nothing invalid here, so the sender accepts less than JSON Schema does.
  const cause = match.cause === "invalid-pattern" ? "advanced-pattern" : match.cause;
  const change =
    keyword === "const" ? "Write an `enum` of one value in place of `const`." : `Leave ${code(keyword)} out.`;
  const { title, advice: general = change } = CAUSES[cause];
  const problem = match.problem ?? `${value === undefined ? "" : "the quoted "}${code(keyword)}`;
  const message = `The message fits ${subschemaName(pointer)}, which has ${problem}.`;
  const harm = cause === "null-for-optional" ? "call-broken" : "request-refused";
  const details = { tool, pointer, message, harm, advice: match.advice ?? general } as const;
  if (by) return reportedCandidate(by, details).finding;
  return createFinding(namedKeyword, { ...details, severity: "error", cause, title, step: "client" });
}
