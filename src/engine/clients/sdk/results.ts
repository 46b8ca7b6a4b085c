import type { JsonObject } from "../../json/value.ts";
import { SDK_CLIENT, SDK_TYPES } from "../../rules/evidence.ts";
import type { ClientRule, RulePart } from "../stage.ts";

/** True for a result that asks the client for more input. The output schema applies only to the final result. */
export const isInterim = (result: JsonObject): boolean => result.resultType === "input_required";

/** This and the next two constants hold what the result rules of the specification and of the SDKs share. */
export const MALFORMED = {
  cause: "malformed-result",
  harm: "result-refused",
  title: "A malformed result is rejected",
  advice: "Give that member of the result the kind of value that MCP asks for.",
} satisfies RulePart;
export const MISSING = {
  cause: "structured-missing",
  harm: "result-refused",
  title: "A result with no `structuredContent` is rejected",
  errors: [/has an output schema but did not return structured content/],
  summary: "With an output schema, a result that is not an error must have `structuredContent`.",
  advice: "Send `structuredContent` with every result that is not an error, or drop the output schema.",
} satisfies RulePart;
export const MISMATCH = {
  cause: "result-mismatch",
  harm: "result-refused",
  title: "A result that fails its output schema is rejected",
  advice: "Make the handler return what the output schema says, or let the schema allow what it returns.",
} satisfies RulePart;

/** Loaded with the first result, so that the page does not download it at startup. */
const checks = (): Promise<typeof import("./result-checks.ts")> => import("./result-checks.ts");

export function resultMalformed(result: ClientRule["result"]): ClientRule {
  return {
    id: "mcp-ts-sdk/result-malformed",
    ...MALFORMED,
    summary: "One member of the wrong kind is enough, such as `structuredContent` that is null or an array.",
    errors: [
      /Invalid (?:result for tools\/call|tools\/call result)/,
      /"path": \[ "(structuredContent|content)"/,
    ],
    evidence: [SDK_TYPES],
    result,
  };
}

export function resultRules(major: 1 | 2): ClientRule[] {
  return [
    resultMalformed(async (draft) => (await checks()).checkShape(draft, major)),
    {
      id: "mcp-ts-sdk/structured-missing",
      ...MISSING,
      evidence: [SDK_CLIENT],
      result: async (draft) => (await checks()).checkPresence(draft, major),
    },
    {
      id: "mcp-ts-sdk/result-mismatch",
      ...MISMATCH,
      summary:
        "`structuredContent` is checked by Ajv, formats included. 1.x reads every schema as draft-07, and checks errors too; 2.x reads 2020-12 unless `$schema` says otherwise.",
      errors: [/Structured content does not match the tool's output schema/],
      evidence: [SDK_CLIENT],
      result: async (draft) => (await checks()).checkContent(draft, major),
    },
  ];
}
