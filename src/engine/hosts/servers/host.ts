import * as z from "zod";
import type { Tool } from "../../catalog/types.ts";
import { messageOf } from "../../errors.ts";
import { type JsonObject, toJson } from "../../json/value.ts";
import type { HostedTool, SdkVersion, ServerAnswer, ZodInput } from "../converters/types.ts";
import { issuesOf } from "../observed/validators.ts";
import { isAnyZod } from "../observed/zod-internals.ts";
import type { Registration } from "./sdk.ts";

/** Names that the SDKs accept without printing a warning. Other names are replaced, and reported as findings. */
const VALID_NAME = /^\w([\w.-]{0,126}\w)?$/;

/** A result of our own handler, or an error result of the SDK. */
interface TextResult {
  isError?: boolean;
  content: [{ text: string }];
}

type Served = { listed: Tool; call(args: JsonObject): Promise<TextResult> };

/** Starts a real `McpServer` for each tool, so that a failing `tools/list` affects no other tool. */
async function serve(sdk: SdkVersion, registration: Registration): Promise<Served> {
  const { startServer } = await (sdk === 2 ? import("./sdk-2.ts") : import("./sdk-1.ts"));
  const name = VALID_NAME.test(registration.name) ? registration.name : "tool";
  const request = await startServer({ ...registration, name }).catch((error) => {
    if (!(name in Object.prototype)) throw error;
    throw new Error(
      `\`registerTool\` throws, so the server does not start: the SDK treats a name that every object inherits as already registered (${messageOf(error)}). Rename the tool.`,
    );
  });
  const list = await request("tools/list", {}).catch((error) => {
    throw new Error(`\`tools/list\` fails, for every tool of the server: ${messageOf(error)}`);
  });
  const [listed] = (toJson(list) as unknown as { tools: [Tool] }).tools;
  const call = (args: JsonObject) => request("tools/call", { name, arguments: toJson(args) });
  return { listed, call: call as Served["call"] };
}

/** What a real `McpServer` publishes for an input schema, and how it validates calls. */
export async function hostTool(tool: Tool, input: ZodInput, sdk: SdkVersion): Promise<HostedTool> {
  const { listed, call } = await serve(sdk, {
    name: tool.name,
    description: tool.description,
    inputSchema: input,
    handler: (args) => ({ content: [{ type: "text", text: JSON.stringify(args ?? {}) }] }),
  });
  const { extras: _extras, ...rest } = tool;
  return {
    published: { ...rest, inputSchema: listed.inputSchema },
    notes: [],
    async call(args) {
      const asResult = (error: unknown): TextResult => ({
        isError: true,
        content: [{ text: messageOf(error) }],
      });
      const { isError, content } = await call(args).catch(asResult);
      const { text } = content[0];
      if (!isError) return { accepted: true, received: JSON.parse(text) as JsonObject };
      const issues = await issuesOf(isZodSchema(input) ? input : await objectOf(input), args);
      return { accepted: false, text, issues: issues.map(({ path, message }) => ({ path, message })) };
    },
  };
}

/**
 * The same for an output schema and results. This is a separate server whose handler returns its argument, so that
 * no valid call is needed.
 */
export async function hostOutput(
  name: string,
  output: ZodInput | undefined,
  sdk: SdkVersion,
): Promise<Pick<Tool, "outputSchema"> & Required<Pick<HostedTool, "answer">>> {
  const { listed, call } = await serve(sdk, {
    name,
    inputSchema: { result: z.unknown() },
    outputSchema: output,
    handler: (args) => (args as { result: JsonObject }).result,
  });
  const answer = (result: JsonObject): Promise<ServerAnswer> =>
    call({ result }).then(
      (sent) => ({
        sent: toJson(sent) as JsonObject,
        rejection: sent.isError && !result.isError ? sent.content[0].text : null,
      }),
      (error) => ({ sent: null, rejection: messageOf(error) }),
    );
  return { outputSchema: listed.outputSchema, answer };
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
  // Only the schemas of zod 4 have `_zod`.
  return (isZodSchema(input) ? [input] : Object.values(input)).some((schema) => !("_zod" in schema));
}
