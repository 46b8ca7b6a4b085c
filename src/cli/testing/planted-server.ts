export interface Build {
  sdk: 1 | 2;
  zod: 3 | 4;
  module: "esm" | "commonjs";
}

const SDK_MODULES = {
  1: ["@modelcontextprotocol/sdk/server/mcp.js", "@modelcontextprotocol/sdk/server/stdio.js"],
  2: ["@modelcontextprotocol/server", "@modelcontextprotocol/server/stdio"],
};

/** Source code of a stdio server with `tools`. It logs its pid in `pids`; its handler creates `handler-ran`. */
export function serverSource({ sdk, zod, module }: Build, tools: string): string {
  const load = (names: string, from: string | undefined): string =>
    module === "esm" ? `import { ${names} } from "${from}";` : `const { ${names} } = require("${from}");`;
  return `${load("appendFileSync", "node:fs")}
${load("McpServer", SDK_MODULES[sdk][0])}
${load("StdioServerTransport", SDK_MODULES[sdk][1])}
${load("z", `zod/v${zod}`)}

appendFileSync("pids", process.pid + "\\n");
const server = new McpServer({ name: "planted", version: "1" });
function handler() {
  appendFileSync("handler-ran", "yes");
  return { content: [] };
}
${tools}
server.connect(new StdioServerTransport());
`;
}

/** Source code of tools, some with deliberate problems. A comment on each such line names the expected rule. */
export function plantedTools({ sdk, zod }: Build): string {
  const older = `
server.tool("older", "Registered the old way.", {
  name: z.string(),
  extra: z.object({}), // zod/keys-stripped
}, handler);

function register(name, inputSchema) {
  server.registerTool(name, { inputSchema }, handler);
}
register("find", z.union([ // zod/root-emptied
  z.object({ id: z.string() }),
  z.object({ name: z.string() }),
]));

server.registerTool("names", { outputSchema: z.array(z.string()) }, handler); // zod/output-dropped
`;
  return `
const anything = z.object({});
const paging = {
  size: z // zod/hidden-rule
    .number()
    .refine((size) => size % 10 === 0, "Must be a multiple of ten")
    .optional(),
};

server.registerTool("sound", {
  description: "Has no fault.",
  inputSchema: {
    labels: z.record(z.string(), z.string()),
    even: z.number().refine((n) => n % 2 === 0, "Must be even").describe("An even number"),
    words: z.string().transform((text) => text.split(" ")).optional(),
  },
  outputSchema: z.object({ count: z.number() }).passthrough(),
}, handler);

server.registerTool("bare", { description: "Takes nothing." }, handler);

server.registerTool("shape", {
  inputSchema: {
    title: z.string(),
    labels: anything, // zod/keys-stripped
    ...paging,
  },
  outputSchema: z.object({
    details: z.object({}), // zod/keys-stripped
  }).passthrough(),
}, handler);

const SHARED_SHAPE = {
  options: anything, // zod/keys-stripped
};
server.registerTool("shared", { inputSchema: SHARED_SHAPE }, ({ options }) => handler({ options }));

server.registerTool("namesake", {
  title: "Has a parameter named like this member",
  outputSchema: z.object({ title: z.string() }).passthrough(),
  inputSchema: {
    title: anything, // zod/keys-stripped
  },
}, handler);

server.registerTool("schema", {
  inputSchema: z.object({
    rows: z.array(
      z.object({
        id: z.string(),
        cells: z.array(z.object({})), // zod/keys-stripped
      }),
    ),
    value: z.any(), // source/untyped-property
  }),
}, handler);

server.registerTool("dated", {
  inputSchema: z.object({
    title: z.string(),
    due: z.date(), // ${zod === 3 ? "zod/not-json" : "zod/list-fails"}
  }),
}, handler);
${sdk === 1 ? older : ""}`;
}

/** The findings that the comments in `source` expect, each as `line rule`. */
export function plantedIn(source: string): string[] {
  return source.split("\n").flatMap((line, index) => {
    const [, rule] = / \/\/ (\w+\/[\w-]+)$/.exec(line) ?? [];
    return rule ? [`${index + 1} ${rule}`] : [];
  });
}
