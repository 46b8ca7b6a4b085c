import { code } from "../text.ts";
import { reportedFinding } from "./reported-finding.ts";
import { PATH_SCORE, RULE_SCORE } from "./scores.ts";
import type { Candidate, ParsedError } from "./types.ts";

/** The most characters that a client's prefix and a server's name are assumed to add. */
export const MAX_ADDED_LENGTH = 32;

/** Finds a name that is too long only after the client adds the server's name, which is not in the catalog. */
export function longNameCandidates(
  names: readonly string[],
  { matches, name, tools }: ParsedError,
): Candidate[] {
  const by = matches.find((match) => match.cause === "tool-name" && match.by)?.by;
  if (!by || !name) return [];
  const sent = name.length ?? name.limit + 1;
  const fitting = (tools.length > 0 ? tools : names).filter(
    ({ length }) => length <= (name.length ?? Infinity) && length + MAX_ADDED_LENGTH >= sent,
  );
  const [tool] = fitting.sort((a, b) => b.length - a.length);
  if (tool === undefined) return [];
  const message = `${by.stage.label} rejects the whole request, because the name ${code(tool)} has ${tool.length} characters, and more than ${name.limit} once the client adds the server's name.`;
  const finding = reportedFinding(by, { tool, harm: "request-refused", message });
  return [
    {
      finding: { ...finding, toolIndex: names.indexOf(tool) },
      pathScore: PATH_SCORE.unknown,
      ruleScore: RULE_SCORE.sameRule,
    },
  ];
}
