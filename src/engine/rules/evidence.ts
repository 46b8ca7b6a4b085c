/** Where a fact about a client comes from, most reliable first. */
export type Grade =
  "recorded" | "source-read" | "vendor-docs" | "maintainer-reproduced" | "user-reported" | "assumed";

/** How well a client's behaviour is known. */
export type Certainty = "observed" | "inferred" | "unknown";

export interface Evidence {
  url: string;
  grade: Grade;
  /** The versions in which it was seen, in words. */
  versions: string;
}

/** `url` is a path on GitHub, or a whole address. */
export function cite(grade: Grade, url: string, versions: string): Evidence {
  return { url: url.startsWith("https://") ? url : `https://github.com/${url}`, grade, versions };
}

/** True if users' reports are the only evidence: no recording, source, documentation or maintainer confirms them. */
export function restsOnReports(evidence: readonly Evidence[]): boolean {
  return evidence.length > 0 && evidence.every(({ grade }) => grade === "user-reported");
}

/** A user's report, in an issue or a forum. */
export function reported(url: string, versions: string): Evidence {
  return cite("user-reported", url, versions);
}

/** A report or a fix that a maintainer confirmed. */
export function reproduced(url: string, versions: string): Evidence {
  return cite("maintainer-reproduced", url, versions);
}

export const CLAUDE_CODE_DOCS = "https://code.claude.com/docs/en/mcp";

export function claudeIssue(number: number, versions: string, grade: Grade = "user-reported"): Evidence {
  return cite(grade, `anthropics/claude-code/issues/${number}`, versions);
}

const SDK_SOURCE = "modelcontextprotocol/typescript-sdk/blob/e12cbd7078db388152f6e839abdbe09ba01f3f32/src";
const SDK_VERSIONS = "SDK 1.32.3 and 2.6.0";

export const SDK_TYPES = cite("recorded", `${SDK_SOURCE}/types.ts`, SDK_VERSIONS);
export const SDK_CLIENT = cite("recorded", `${SDK_SOURCE}/client/index.ts`, SDK_VERSIONS);
