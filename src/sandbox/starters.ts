function converterSource(union: string, object: string): string {
  return `import { z } from "zod";

/** Turns the schema of one top-level property into zod. */
export default function toZod(schema: Record<string, any>): z.ZodType {
  if (schema.enum?.length) return z.enum(schema.enum);

  const variants = schema.oneOf ?? schema.anyOf ?? schema.allOf;
${union}

  switch (schema.type) {
    case "string":
      return z.string();
    case "number":
    case "integer":
      return z.number();
    case "boolean":
      return z.boolean();
    case "array":
      return z.array(z.unknown());
    case "object":
      return ${object};
    default:
      return z.unknown();
  }
}
`;
}

/** Editable source code for the three converters that read only top-level properties. */
export const CONVERTER_STARTERS: Record<"opaque" | "loose-object" | "object-unions", string> = {
  opaque: converterSource("  if (variants) return z.unknown();", "z.unknown()"),
  "loose-object": converterSource("  if (variants) return z.looseObject({});", "z.looseObject({})"),
  "object-unions": converterSource(
    `  if (variants) {
    const allObjects = variants.every((variant: any) => variant.type === "object");
    return allObjects ? z.looseObject({}) : z.unknown();
  }`,
    "z.looseObject({})",
  ),
};

/** Example code: one schema without problems, then one for each common mistake. Each export is a tool. */
export const ZOD_STARTERS: { label: string; code: string }[] = [
  {
    label: "A healthy shape",
    code: `import { z } from "zod";

export const search_notes = z
  .strictObject({
    query: z.string().min(1).describe("The words to look for."),
    order: z.enum(["newest", "oldest"]).optional(),
    limit: z.number().int().min(1).max(50).optional(),
  })
  .describe("Searches the notes.");
`,
  },
  {
    label: "A union at the root",
    code: `import { z } from "zod";

// SDK 1.x publishes any root that is not a zod object as an empty object.
export const edit_note = z.discriminatedUnion("action", [
  z.object({ action: z.literal("rename"), id: z.string(), title: z.string() }),
  z.object({ action: z.literal("delete"), id: z.string() }),
]);
`,
  },
  {
    label: "z.unknown() and z.any()",
    code: `import { z } from "zod";

// Both are published with no type, so a client has to guess what to send.
export const update_note = {
  id: z.string(),
  changes: z.unknown().describe("The fields to change, as an object."),
  metadata: z.any().optional(),
};
`,
  },
  {
    label: "z.custom()",
    code: `import { z } from "zod";

// z.custom() has no JSON Schema, and fails tools/list for every tool of the server.
export const tag_note = {
  id: z.string(),
  color: z.custom<string>((value) => typeof value === "string" && value.startsWith("#")),
};
`,
  },
  {
    label: "Stripped keys",
    code: `import { z } from "zod";

// z.object() accepts keys that it does not list, and drops them. z.looseObject() keeps them.
export const create_note = z
  .object({
    title: z.string(),
    fields: z.object({}).describe("Any custom fields."),
  })
  .meta({ examples: [{ title: "Plan", fields: { owner: "Ada" } }] });
`,
  },
];

/** An example server whose problems are visible in its zod schemas, but not in its tool list. */
export const SERVER_STARTERS: { label: string; code: string }[] = [
  {
    label: "A small server",
    code: `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";
import { saveNote } from "./store.js";

const server = new McpServer({ name: "notes", version: "1.0.0" });

server.registerTool(
  "create_note",
  {
    description: "Creates a note.",
    inputSchema: {
      title: z.string().describe("The note's title."),
      slug: z.string().refine((slug) => !slug.includes(" "), "No spaces"),
      labels: z.object({}).describe("Any labels, by name."),
    },
    outputSchema: { id: z.string() },
  },
  async (note) => ({ content: [], structuredContent: await saveNote(note) }),
);

await server.connect(new StdioServerTransport());
`,
  },
];
