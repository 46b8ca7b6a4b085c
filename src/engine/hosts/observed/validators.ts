import type { ZodType } from "zod";
import { messageOf } from "../../errors.ts";
import { getOwn, isObject, type JsonObject, toJson } from "../../json/value.ts";
import type { McpServerInternals, RegisteredTool } from "./sdk-internals.ts";
import type { Validators, ZodIssue } from "./types.ts";

/** The server's own validation of calls and results. Refinements and transforms run, but no tool handler does. */
export function validatorsOf(server: McpServerInternals): Validators {
  const registered = (name: string): RegisteredTool => {
    const tool = getOwn(server._registeredTools, name);
    if (!tool) throw new Error(`The server has no tool named \`${name}\` any more.`);
    return tool;
  };
  return {
    async validateCall({ tool: name, args }) {
      const tool = registered(name);
      try {
        // Copies, since a transform may change what it is given.
        const parsed = await (server.validateToolInput
          ? server.validateToolInput(tool, toJson(args), name)
          : parse(tool.inputSchema, toJson(args), `Invalid arguments for tool ${name}`));
        return { accepted: true, received: asArguments(parsed) };
      } catch (error) {
        return { accepted: false, text: messageOf(error), issues: await issuesOf(tool.inputSchema, args) };
      }
    },
    validateResult({ tool: name, result }) {
      const tool = registered(name);
      const schema = result.isError ? undefined : tool.outputSchema;
      const validated = server.validateToolOutput
        ? server.validateToolOutput(tool, toJson(result), name)
        : parse(schema, result.structuredContent, `Invalid structured content for tool ${name}`);
      return validated.then(() => null, messageOf);
    },
  };
}

/** Validates as early releases of SDK 1.x do. They have no `validateToolInput` or `validateToolOutput`. */
async function parse(schema: unknown, value: unknown, prefix: string): Promise<unknown> {
  const parsed = await (schema as ZodType | undefined)?.safeParseAsync(value);
  if (parsed?.error) throw new Error(`MCP error -32602: ${prefix}: ${parsed.error.message}`);
  return parsed?.data;
}

/** zod's issues for `args`, with their paths. This parses again, because the SDK keeps only the error text. */
export async function issuesOf(schema: unknown, args: JsonObject): Promise<ZodIssue[]> {
  try {
    const { error } = await (schema as ZodType).safeParseAsync(toJson(args));
    return (error?.issues ?? []).map(({ code, path, message }) => ({
      code,
      path: path.map((key) => (typeof key === "number" ? key : String(key))),
      message,
    }));
  } catch {
    return [];
  }
}

/** Converts parsed arguments to JSON. A zod transform may return a bigint, a Set or a Map. */
function asArguments(parsed: unknown): JsonObject {
  const text = JSON.stringify(parsed ?? {}, (_key, value: unknown) => {
    if (typeof value === "bigint") return `${value}n`;
    return value instanceof Set || value instanceof Map ? [...value] : value;
  });
  const value: unknown = JSON.parse(text);
  return isObject(value) ? value : ({ value } as JsonObject);
}
