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

declare const parsed: ReturnType<typeof JSON.parse>;
type Arguments = Record<string, unknown>;
const done = { content: [] };

for (const opaque of [toZod(fromCatalog), toZod(fromCatalog as object), toZod({ properties: {} })]) {
  new Server1(info).registerTool("record", { inputSchema: opaque }, (args) => {
    expectTypeOf(args).toEqualTypeOf<Arguments>();
    return done;
  });
  new Server2(info).registerTool("record", { inputSchema: opaque }, (args) => {
    expectTypeOf(args).toEqualTypeOf<Arguments>();
    return done;
  });
  expectTypeOf(opaque.parse(1)).toBeUnknown();
}
expectTypeOf(toZod(parsed).parse({})).toEqualTypeOf<Arguments>();
expectTypeOf(toZod({ type: "string" }).parse("")).toBeUnknown();
expectTypeOf(toZod({ type: "string" } as const).parse("")).toBeString();

const literal = toZod({
  type: "object",
  properties: {
    id: { type: "string" },
    size: { type: ["integer", "null"] },
    tags: { type: "array", items: { enum: ["a", "b"] } },
    target: { anyOf: [{ $ref: "#/$defs/Node" }, { const: 0 }] },
  },
  required: ["id", "tags", "target"],
  $defs: {
    Node: {
      type: "object",
      properties: { name: { type: "string" }, children: { type: "array", items: { $ref: "#/$defs/Node" } } },
      required: ["name"],
    },
  },
} as const);
expectTypeOf(literal).toExtend<ToolSchema>();

new Server1(info).registerTool("inferred", { inputSchema: literal }, ({ id, size, tags, target, other }) => {
  expectTypeOf(id).toBeString();
  expectTypeOf(size).toEqualTypeOf<number | null | undefined>();
  expectTypeOf(tags).toEqualTypeOf<("a" | "b")[]>();
  if (target !== 0) expectTypeOf(target.children?.[0]?.name).toEqualTypeOf<string | undefined>();
  expectTypeOf(other).toBeUnknown();
  return done;
});
new Server2(info).registerTool("inferred", { inputSchema: literal.omit({ id: true }) }, ({ id, tags }) => {
  expectTypeOf(id).toBeUnknown();
  expectTypeOf(tags).toEqualTypeOf<("a" | "b")[]>();
  return done;
});
