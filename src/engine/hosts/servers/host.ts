import * as z from "zod";
import type { Tool } from "../../catalog/types.ts";
import { type JsonObject, toJson } from "../../json/value.ts";
import type { HostedTool, SdkVersion, ServerAnswer, ServerVerdict, ZodInput } from "../converters/types.ts";
import { issuesOf } from "../observed/validators.ts";
import { isAnyZod, versionOf, type ZodSchema } from "../observed/zod-internals.ts";
import type { Reply } from "./sdk.ts";
import { serveTool } from "./serve.ts";

/** Registers a tool with its own real `McpServer`, so that a failing `tools/list` affects no other tool. */
export async function hostTool(tool: Tool, input: ZodInput, sdk: SdkVersion): Promise<HostedTool> {
  const { listed, call } = await serveTool(sdk, {
    name: tool.name,
    description: tool.description,
    inputSchema: input,
    handler: (args) => ({ content: [{ type: "text", text: JSON.stringify(args ?? {}) }] }),
  });
  const { extras: _extras, ...rest } = tool;

  return {
    published: { ...rest, inputSchema: listed.inputSchema },
    notes: [],
    async call(args: JsonObject): Promise<ServerVerdict> {
      const { failed, text } = readResult(await call(args));
      if (!failed) return { accepted: true, received: JSON.parse(text) as JsonObject };
      const issues = await issuesOf(isZodSchema(input) ? input : await objectOf(input), args);
      return { accepted: false, text, issues: issues.map(({ path, message }) => ({ path, message })) };
    },
  };
}

/**
 * What a real `McpServer` publishes for an output schema, and how it validates results. This is a separate server
 * whose handler returns its argument, so that no valid call is needed.
 */
export async function hostOutput(
  name: string,
  output: ZodInput | undefined,
  sdk: SdkVersion,
): Promise<{ outputSchema: JsonObject | undefined; answer(result: JsonObject): Promise<ServerAnswer> }> {
  const { listed, call } = await serveTool(sdk, {
    name,
    inputSchema: { result: z.unknown() },
    outputSchema: output,
    handler: (args) => (args as { result: JsonObject }).result,
  });
  return {
    outputSchema: listed.outputSchema,
    async answer(result) {
      const reply = await call({ result });
      if (reply.error) return { sent: null, rejection: reply.error.message };
      const sent = toJson(reply.result) as JsonObject;
      return { sent, rejection: sent.isError && !result.isError ? readResult(reply).text : null };
    },
  };
}

function readResult(reply: Reply): { failed: boolean; text: string } {
  if (reply.error) return { failed: true, text: reply.error.message };
  const { isError, content } = reply.result as { isError?: boolean; content: [{ text: string }] };
  return { failed: isError === true, text: content[0].text };
}

async function objectOf(shape: Record<string, z.ZodType>): Promise<z.ZodType> {
  if (!isZod3(shape)) return z.object(shape);
  return (await import("zod/v3")).object(shape as never) as never;
}

/** Also true for zod 3: the SDK accepts it, and it has every method that is used here. */
export function isZodSchema(value: unknown): value is z.ZodType {
  return isAnyZod(value);
}

export function isZod3(input: ZodInput): boolean {
  return (isZodSchema(input) ? [input] : Object.values(input)).some(
    (schema) => versionOf(schema as ZodSchema) === 3,
  );
}
