import type { Tool } from "../catalog/types.ts";
import { CAUSES } from "../causes/index.ts";
import { subschemaName } from "../clients/wording.ts";
import { createFinding } from "../findings/create.ts";
import type { Finding } from "../findings/types.ts";
import { isObject } from "../json/value.ts";
import { POINT } from "../rules/common-examples.ts";
import { args } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import { walkSchema } from "../schema/walk.ts";
import { code } from "../text.ts";
import { hasNamedParts, reportedFinding } from "./candidates.ts";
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

function rejectedKeyword({ cause, keyword, value }: Match): string | undefined {
  // Every provider takes these two, so a message that names one is about its value.
  if (keyword === "type" || keyword === "items") return undefined;
  if (CAUSES[cause].rejectsKeyword) return keyword;
  return value === undefined ? undefined : CAUSES[cause].quotedKeyword;
}

/** Finds a keyword that the message names and no modelled client rejects. The message is the only evidence. */
export function keywordCandidates({ name, inputSchema }: Tool, parsed: ParsedError): Candidate[] {
  const candidates: Candidate[] = [];
  for (const match of parsed.matches) {
    const keyword = rejectedKeyword(match);
    if (keyword === undefined) continue;
    walkSchema(inputSchema, (node, pointer) => {
      if (!isObject(node) || !hasNamedParts(node, { ...match, keyword })) return;
      const scores = scorePaths(parsed.paths, inputSchema, pointer);
      // Without a tool or a path, such a common keyword could be in any server.
      const isVague =
        scores.pathScore === PATH_SCORE.unknown &&
        parsed.tools.length === 0 &&
        COMMON_KEYWORDS.includes(keyword);
      if (scores.pathScore < PATH_SCORE.unknown || isVague) return;
      const message = `The message rejects ${code(keyword)}, which ${subschemaName(pointer)} has.`;
      const details = { tool: name, pointer, harm: "request-refused", message } as const;
      const finding = findingOf(match, keyword, details);
      candidates.push({ finding, ...scores, ruleScore: RULE_SCORE.relatedCause });
    });
  }
  return candidates;
}

const COMMON_KEYWORDS = ["properties", "required", "description", "title"];

function findingOf(
  { cause, by }: Match,
  keyword: string,
  details: Pick<Finding, "tool" | "pointer" | "harm" | "message">,
): Finding {
  const advice =
    CAUSES[cause].advice ??
    `Leave ${code(keyword)} out, and say in the description what the model needs to know.`;
  if (by) return reportedFinding(by, { ...details, advice });
  const { title } = CAUSES[cause];
  return createFinding(namedKeyword, { ...details, severity: "error", cause, title, advice, step: "client" });
}
