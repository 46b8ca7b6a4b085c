/** What Claude Code checks in a result. That depends on the revision of MCP that the server speaks. */
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { STATELESS_REVISION } from "../../catalog/types.ts";
import { ResultDraft } from "../drafts.ts";
import { checkContent, checkPresence, checkShape } from "../sdk/result-checks.ts";
import { uncompilableHooks } from "../sdk/uncompilable.ts";
import { SDK_2 } from "../sdk/validators.ts";
import { isSince } from "../stage.ts";
import { SDK_2_SINCE } from "./claude-code-evidence.ts";

const STATELESS_RESULT = CallToolResultSchema.extend({
  content: CallToolResultSchema.shape.content.unwrap(),
  structuredContent: z.unknown().optional(),
});

/** Unlike SDK 2.x, it lets a schema in an unknown dialect through. */
export const uncompilable = uncompilableHooks((schema) => {
  const error = SDK_2.compileError(schema);
  return error?.cause === "dialect" ? undefined : error;
});

function isStateless({ tool, result }: ResultDraft): boolean {
  return tool.isStateless === true || result.resultType !== undefined;
}

export function checkResultShape(draft: ResultDraft): void {
  if (isStateless(draft)) checkShape(draft, 2, STATELESS_RESULT);
  else checkShape(draft, isSince(draft.stage, SDK_2_SINCE) ? 2 : 1);
  if (!draft.rejectedBy) return;
  draft.thrown = `MCP server "${draft.view.serverName}" returned a malformed result that failed schema validation: ${draft.thrown}`;
}

export function checkAgainstSchema(draft: ResultDraft): void {
  // Over the handshake nothing is checked. Try a copy, to say what the newer revision would do.
  const checked = isStateless(draft) ? draft : Object.assign(new ResultDraft(draft.result), draft);
  uncompilable.result(checked);
  const { outputSchema } = draft.tool;
  if (!outputSchema || SDK_2.compileError(outputSchema)) return;
  checkPresence(checked, 2, outputSchema);
  checkContent(checked, 2, outputSchema);
  if (checked !== draft && checked.rejectedBy && isSince(draft.stage, SDK_2_SINCE))
    draft.caveat = `It rejects such a result from a server on MCP ${STATELESS_REVISION}.`;
}
