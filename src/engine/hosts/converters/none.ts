import type { Tool } from "../../catalog/types.ts";
import type { JsonObject } from "../../json/value.ts";
import { describeIssue } from "../../schema/issue.ts";
import { createValidator, type Verdict } from "../../schema/validator.ts";
import type { Converter, ConvertOptions, HostedTool, ServerVerdict } from "./types.ts";

/** A server that lists a tool as it is, and checks calls against that same schema. */
export function hostVerbatim(published: Tool, options: ConvertOptions): HostedTool {
  const validate = createValidator(published.inputSchema, options);
  return { published, notes: [], call: async (args) => answerVerbatim(args, validate(args)) };
}

/** Turns a JSON Schema validation result into a server's verdict. Accepted arguments arrive unchanged. */
export function answerVerbatim(args: JsonObject, { valid, issues }: Verdict): ServerVerdict {
  if (valid !== false) return { accepted: true, received: args };
  return { accepted: false, text: issues.map(describeIssue).join("\n"), issues };
}

export const none: Converter = { id: "none", host: async (tool, options) => hostVerbatim(tool, options) };

/** A server known only by what it listed. Calls are validated against its published schema. */
export function capturedConverter(published: Tool): Converter {
  return { id: "captured", host: async (_source, options) => hostVerbatim(published, options) };
}
