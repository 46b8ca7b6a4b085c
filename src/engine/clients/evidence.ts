import type { Evidence, Grade } from "./types.ts";

export function cite(grade: Grade, url: string, versions: string): Evidence {
  return { url: url.startsWith("https://") ? url : `https://github.com/${url}`, grade, versions };
}

/** `thread` is a path on GitHub, or a whole address. */
export function reported(thread: string, versions: string): Evidence {
  return cite("user-reported", thread, versions);
}

export const CLAUDE_CODE_DOCS = "https://code.claude.com/docs/en/mcp";

export function claudeIssue(number: number, versions: string, grade: Grade = "user-reported"): Evidence {
  return cite(grade, `anthropics/claude-code/issues/${number}`, versions);
}

/** How far a rule can be trusted, by the kind of its evidence. */
export const OBSERVED = { certainty: "observed", standing: "firm" } as const;
export const INFERRED = { certainty: "inferred", standing: "firm" } as const;
export const DISPUTED = { certainty: "inferred", standing: "disputed" } as const;
export const CONTRADICTED = { certainty: "unknown", standing: "disputed" } as const;
export const OUTDATED = { certainty: "observed", standing: "outdated" } as const;

export const NO_ACTION = "Nothing needs to change.";
