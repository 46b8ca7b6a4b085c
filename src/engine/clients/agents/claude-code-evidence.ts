import { CLAUDE_CODE_DOCS, cite, type Evidence } from "../../rules/evidence.ts";
import type { Rule } from "../../rules/rule.ts";

/** The first version whose MCP client is, by default, that of SDK 2.x. */
export const SDK_2_SINCE = "2.1.274";

export const recorded = (versions = "2.1.190 to 2.1.358"): Evidence =>
  cite("recorded", CLAUDE_CODE_DOCS, versions);

export const docs = (versions: string): Evidence => cite("vendor-docs", CLAUDE_CODE_DOCS, versions);

/** For a rule that was recorded from the version that added it up to the newest. */
export function recordedSince(added: string, ...more: Evidence[]): Pick<Rule, "evidence" | "versions"> {
  return { evidence: [recorded(`${added} to 2.1.358`), ...more], versions: { added } };
}
