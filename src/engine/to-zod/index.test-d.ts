/** Checked by `tsc`, never run: what a TypeScript user writes needs no cast. */
import { McpServer as Server1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpServer as Server2 } from "@modelcontextprotocol/server";
import { expectTypeOf } from "vitest";
import * as z from "zod";
import type { JsonObject } from "../json/value.ts";
import { toZod } from "./index.ts";
import type { ToolSchema } from "./tool-schema.ts";

declare const fromCatalog: JsonObject;
const fromJsonFile = { type: "object", properties: { id: { type: "string" } } };

expectTypeOf(toZod({ type: "object", required: ["id"] })).toEqualTypeOf<ToolSchema>();
expectTypeOf(toZod(fromJsonFile)).toEqualTypeOf<ToolSchema>();
expectTypeOf(toZod({ type: "string" })).toExtend<z.ZodType>();
expectTypeOf(toZod({ type: "string" })).not.toExtend<ToolSchema>();

const tool = toZod(fromCatalog, { tool: true });
const inputSchema = toZod(fromCatalog)
  .omit({ doc: true })
  .extend({ session_id: z.string() })
  .omit({ out: true });
const info = { name: "server", version: "1" };

new Server1(info).registerTool("whole", { inputSchema: tool }, () => ({ content: [] }));
new Server1(info).registerTool("shape", { inputSchema: tool.shape }, () => ({ content: [] }));
new Server2(info).registerTool("whole", { inputSchema: tool }, () => ({ content: [] }));
new Server1(info).registerTool("changed", { inputSchema }, (args) => ({
  content: [{ type: "text", text: args.session_id }],
}));
new Server2(info).registerTool("changed", { inputSchema }, (args) => ({
  content: [{ type: "text", text: args.session_id }],
}));
new Server1(info).registerTool("plain", { inputSchema: toZod(fromCatalog) }, () => ({ content: [] }));
new Server2(info).registerTool("plain", { inputSchema: toZod(fromCatalog) }, () => ({ content: [] }));
