/** The checks load with the first result, which keeps them out of the page's first verdict. */
import { MALFORMED_RESULT, MISSING_RESULT, WRONG_RESULT } from "../../rules/common-examples.ts";
import type { ClientRule } from "../rule.ts";
import { SDK_CLIENT, SDK_TYPES } from "./evidence.ts";

export const MISSING_ADVICE =
  "Send `structuredContent` with every result that is not an error, or drop the output schema.";
export const MISMATCH_ADVICE =
  "Make the handler return what the output schema says, or let the schema allow what it returns. For an extra key, declare it or open its object.";

const checks = (): Promise<typeof import("./result-checks.ts")> => import("./result-checks.ts");

export function resultRules(major: 1 | 2): ClientRule[] {
  return [
    {
      id: "mcp-ts-sdk/result-malformed",
      cause: "malformed-result",
      harm: "result-refused",
      title: "A malformed result is rejected",
      summary:
        "A result with a member of the wrong kind is rejected, such as `structuredContent` that is null or an array.",
      advice: "Correct the member, or leave it out where it is null.",
      errors: [/Invalid result for tools\/call/, /"path": \[ "(structuredContent|content)"/],
      evidence: [SDK_TYPES],
      examples: MALFORMED_RESULT,
      result: async (draft) => (await checks()).checkShape(draft, major),
    },
    {
      id: "mcp-ts-sdk/structured-missing",
      cause: "structured-missing",
      harm: "result-refused",
      title: "A result with no `structuredContent` is rejected",
      summary: "With an output schema, a result that is not an error must have `structuredContent`.",
      advice: MISSING_ADVICE,
      errors: [/has an output schema but did not return structured content/],
      evidence: [SDK_CLIENT],
      examples: MISSING_RESULT,
      result: async (draft) => (await checks()).checkPresence(draft, major),
    },
    {
      id: "mcp-ts-sdk/result-mismatch",
      cause: "result-mismatch",
      harm: "result-refused",
      title: "A result that fails its output schema is rejected",
      summary:
        "`structuredContent` is checked by Ajv, formats included. 1.x reads every schema as draft-07, and checks errors too; 2.x reads 2020-12 unless `$schema` says otherwise.",
      advice: MISMATCH_ADVICE,
      errors: [/Structured content does not match the tool's output schema/],
      evidence: [SDK_CLIENT],
      examples: WRONG_RESULT,
      result: async (draft) => (await checks()).checkContent(draft, major),
    },
  ];
}
