import type { Tool } from "../catalog/types.ts";
import { CAUSES } from "../causes/index.ts";
import { subschemaName } from "../clients/wording.ts";
import { createFinding } from "../findings/create.ts";
import type { Finding } from "../findings/types.ts";
import { propertyOf } from "../fixes/target.ts";
import { isObject } from "../json/value.ts";
import { POINT } from "../rules/common-examples.ts";
import { args } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import { walkSchema } from "../schema/walk.ts";
import { code } from "../text.ts";
import { hasNamedParts, reportedCandidate, takes } from "./candidates.ts";
import { PATH_SCORE, RULE_SCORE, scorePaths } from "./scores.ts";
import type { Candidate, Match, ParsedError } from "./types.ts";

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
export function keywordCandidates({ name, inputSchema }: Tool, parsed: ParsedError): Candidate[] {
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
      if (isNull && (pointer !== propertyOf(pointer) || takes(node, "null"))) return;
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
