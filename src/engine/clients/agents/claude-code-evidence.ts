import { CLAUDE_CODE_DOCS, cite, type Evidence } from "../../rules/evidence.ts";

/** The first version whose MCP client is, by default, that of SDK 2.x. */
export const SDK_2_SINCE = "2.1.274";

export const recorded = (versions = "2.1.190 to 2.1.358"): Evidence =>
  cite("recorded", CLAUDE_CODE_DOCS, versions);

export const docs = (versions: string): Evidence => cite("vendor-docs", CLAUDE_CODE_DOCS, versions);
