/** Claude Code's rules for results. Their code loads with the first result, since the page starts without one. */

import { STATELESS_REVISION } from "../../catalog/types.ts";
import { POINT, POINT_REF, resultWith } from "../../rules/common-examples.ts";
import { object, output } from "../../rules/examples.ts";
import { MISMATCH, resultMalformed } from "../sdk/results.ts";
import { withDefaults } from "../stage.ts";
import { ANSWER_IN_TEXT } from "../steps/content.ts";
import { recorded } from "./claude-code-evidence.ts";

let checks: typeof import("./claude-code-result-checks.ts") | undefined;
const content = (): Promise<typeof import("./claude-code-content.ts")> => import("./claude-code-content.ts");

export async function loadChecks(): Promise<NonNullable<typeof checks>> {
  checks ??= await import("./claude-code-result-checks.ts");
  return checks;
}

const STATELESS = recorded("2.1.358");
const statelessList = (value: typeof POINT | typeof POINT_REF): string =>
  JSON.stringify({ resultType: "complete", ...output(object({ value })) });
const mismatch = { content: [], structuredContent: { x: "1" } };

export const RESULT_RULES = withDefaults({ harm: "answer-lost" }, [
  {
    id: "claude-code/output-uncompilable",
    cause: "invalid-keyword",
    harm: "call-broken",
    title: `Over MCP ${STATELESS_REVISION}, an output schema that Ajv cannot compile fails every call`,
    advice: "Correct the output schema, or leave it out.",
    evidence: [STATELESS],
    examples: { flags: { text: statelessList(POINT_REF) }, passes: { text: statelessList(POINT) } },
    output: (schema, view) => (view.tool.isStateless ? checks?.uncompilable.output(schema, view) : undefined),
    call: (call) => checks?.uncompilable.call(call),
  },
  resultMalformed(async (draft) => (await loadChecks()).checkResultShape(draft)),
  {
    id: "claude-code/result-checked",
    cause: "result-mismatch",
    harm: "result-refused",
    title: `Over MCP ${STATELESS_REVISION}, a result that fails its output schema is rejected`,
    summary: `Only a server on MCP ${STATELESS_REVISION} has its results checked. Wiretype knows such a server by the \`resultType\` of its list or its result, and otherwise assumes the \`initialize\` handshake.`,
    advice: MISMATCH.advice,
    evidence: [STATELESS],
    examples: {
      ...output(POINT),
      flags: { result: { ...mismatch, resultType: "complete" } },
      passes: { result: mismatch },
    },
    result: async (draft) => (await loadChecks()).checkAgainstSchema(draft),
  },
  {
    id: "claude-code/text-replaced",
    ...ANSWER_IN_TEXT,
    summary: "Images and links stay. An error gives its `content` alone.",
    result: async (draft) => (await content()).giveContent(draft),
    afterRejection: (draft) => ({ content: draft.thrown, is_error: true }),
  },
  {
    id: "claude-code/binary-saved",
    cause: "binary-result",
    title: "Audio, SVG and binary resources are saved to a file, and the model is given its path",
    evidence: [recorded("2.1.358")],
    examples: resultWith({ type: "audio", data: "AAAA", mimeType: "audio/wav" }),
    result: async (draft) => (await content()).reportSaved(draft),
  },
  {
    id: "claude-code/large-result",
    cause: "large-result",
    title: "A result over 50,000 characters is saved to a file",
    summary:
      'The model is given the path and the first 2,000 characters, or from about 25,000 tokens only the path. The tool\'s `_meta["anthropic/maxResultSizeChars"]` raises both limits. An error is cut to 10,000 characters.',
    examples: resultWith({ type: "text", text: "x".repeat(51_000) }),
    result: async (draft) => (await content()).limitSize(draft),
  },
]);
