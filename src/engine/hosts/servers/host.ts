import * as z from "zod";
import type { Tool } from "../../catalog/types.ts";
import { type JsonObject, toJson } from "../../json/value.ts";
import type { Issue } from "../../schema/issue.ts";
import type { HostedTool, SdkVersion, ServerVerdict, ZodInput } from "../converters/types.ts";
import { openSession, type Reply } from "./session.ts";

/** Names on which the SDKs print a warning. A bad name is a finding of its own, not console noise. */
const QUIET_NAME = /^\w([\w.-]{0,126}\w)?$/;

/** Registers one tool with a real `McpServer`, so that a tool which fails the list fails alone. */
export async function hostTool(tool: Tool, input: ZodInput, sdk: SdkVersion): Promise<HostedTool> {
  const { startServer } = await (sdk === 2 ? import("./sdk-2.ts") : import("./sdk-1.ts"));
  const name = QUIET_NAME.test(tool.name) && !(tool.name in Object.prototype) ? tool.name : "tool";
  const request = await openSession(
    await startServer({
      name,
      description: tool.description,
      inputSchema: input,
      handler: (args) => ({ content: [{ type: "text", text: JSON.stringify(args ?? {}) }] }),
    }),
  );

  const list = await request("tools/list", {});
  if (list.error)
    throw new Error(`\`tools/list\` fails, for every tool of the server: ${list.error.message}`);
  const [listed] = (list.result as { tools: [{ inputSchema: unknown }] }).tools;
  const { extras: _extras, ...rest } = tool;

  return {
    published: { ...rest, inputSchema: toJson(listed.inputSchema) as JsonObject },
    notes: [],
    async call(args: JsonObject): Promise<ServerVerdict> {
      const { failed, text } = readResult(await request("tools/call", { name, arguments: toJson(args) }));
      if (failed) return { accepted: false, text, issues: await issuesOf(input, args) };
      return { accepted: true, received: JSON.parse(text) as JsonObject };
    },
  };
}

function readResult(reply: Reply): { failed: boolean; text: string } {
  if (reply.error) return { failed: true, text: reply.error.message };
  const { isError, content } = reply.result as { isError?: boolean; content: [{ text: string }] };
  return { failed: isError === true, text: content[0].text };
}

/** The SDK flattens zod's issues into text, so their paths come from asking the same schema again. */
async function issuesOf(input: ZodInput, args: JsonObject): Promise<Issue[]> {
  const schema = isZodSchema(input) ? input : z.object(input);
  const result = await z.safeParseAsync(schema, args).catch(() => undefined);
  return (result?.error?.issues ?? []).map(({ path, message }) => ({
    path: path.map((key) => (typeof key === "number" ? key : String(key))),
    message,
  }));
}

export function isZodSchema(value: unknown): value is z.ZodType {
  return value instanceof z.core.$ZodType;
}
