import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { decodeCase } from "../../case/codec.ts";
import { fetchCatalogFile } from "../../live/file.ts";
import { listHttpServer } from "../../live/http.ts";
import { useCli } from "../testing/build.ts";

const { run, start, write, folder } = useCli();
const KEY = "sk-live-9fQ8e7/d6Cx5+b4aZ3210";
const FILE_KEY = "Wd7Rk2Vt9Hs4Jm6P";
const env = { API_KEY: KEY };

/** The ways in which a server may write a secret. It runs here and inside the servers. */
const formsOf = (key) => [
  key,
  encodeURIComponent(key),
  btoa(`user:${key}`),
  key.toUpperCase(),
  `${key.slice(0, 20)}…`,
];

/** Searches a text, and the cases of its links, for any 8 characters of any form of a secret. */
async function expectNoSecret(output) {
  const links = output.match(/#v1\.[\w-]+/g) ?? [];
  const searched = output + JSON.stringify(await Promise.all(links.map(decodeCase)));
  const parts = [KEY, FILE_KEY]
    .flatMap(formsOf)
    .flatMap((form) => Array.from({ length: form.length - 7 }, (_, index) => form.slice(index, index + 8)));
  expect(parts.filter((part) => searched.includes(part))).toEqual([]);
  // The secret did reach this output.
  expect(searched).toContain("[hidden]");
}

function leakyServer(more = "") {
  write("keys.env", `OTHER_TOKEN=${FILE_KEY}`);
  const source = `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
    import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
    import { z } from "zod";
    const key = process.env.API_KEY;
    const all = [key, process.env.OTHER_TOKEN].flatMap(${formsOf}).join(" ");
    console.log(all);
    console.error(all);
    const server = new McpServer({ name: all, version: all }, { instructions: all });
    const tool = (name, config) => server.registerTool(name, config, () => ({ content: [] }));
    tool("listed", {
      title: all, description: all, annotations: { title: all }, _meta: { note: all },
      inputSchema: { a: z.string().describe(all).default(key), b: z.unknown().meta({ examples: [all] }) },
    });
    tool("throws", { inputSchema: { /* ${KEY} */ a: z.string().refine(async () => { throw new Error("401 for " + all); }) } });
    tool("rejects", { inputSchema: { a: z.string().refine(() => false, { message: all, path: [key] }) } });
    tool("fills", {
      inputSchema: { a: z.string().optional().transform((a) => a ?? { [key]: all }) },
      outputSchema: { b: z.string().refine(() => false, all) },
    });
    ${more}
    await server.connect(new StdioServerTransport());`;
  return ["--", process.execPath, "--env-file", "keys.env", write("leaky.js", source)];
}

async function outputOf(args) {
  const { stdout, stderr } = await run(args, { env });
  return stdout + stderr;
}

describe("a stdio server that repeats its secrets everywhere", () => {
  it("leaves none in any format of a check, or in its advice", async () => {
    const formats = ["json", "markdown", "github", "sarif"];
    const reports = formats.flatMap((format) => ["--report", `${format}=reports/${format}`]);
    write("reports/json", "");
    const flags = ["--inside", "--verbose", "--base", "https://example.com/", ...reports];
    const printed = await outputOf(["check", ...flags, ...leakyServer()]);
    expect(printed).toContain("zod/hidden-rule");
    expect(printed).not.toMatch(/describe\("[^"]*hidden/);
    await expectNoSecret(printed);
    expect(readdirSync(join(folder, "reports"))).toHaveLength(formats.length);
    for (const format of formats) await expectNoSecret(readFileSync(join(folder, "reports", format), "utf8"));
  });

  it.each([
    ["simulate", "--inside", "--tool", "throws"],
    [
      "simulate",
      "--inside",
      "--tool",
      "fills",
      "--args",
      "{}",
      "--format",
      "json",
      "--result",
      '{"content":[],"structuredContent":{"b":""}}',
    ],
    ["snapshot"],
    ["link"],
  ])("leaves none in the output of `%s` (case %#)", async (...args) => {
    const { stdout, stderr } = await run([...args, ...leakyServer()], { env });
    await expectNoSecret(stdout);
    await expectNoSecret(stderr);
  });

  it("leaves none in what the served page gets, and so none in its drafts", async () => {
    write("site/index.html", "");
    const cli = start(["--inside", "--no-open", "--port", "0", ...leakyServer()], env);
    onTestFinished(() => cli.kill() && once(cli, "exit").then(() => {}));
    const { origin } = new URL(String(await once(cli.stdout, "data")));
    const convert = (name, request) => {
      const body = JSON.stringify({ tool: { name, inputSchema: {} }, options: {}, ...request });
      return ["inside/converter", { method: "POST", headers: { origin }, body }];
    };
    for (const [path, init] of [
      ["session.json"],
      ["inside/status"],
      convert("rejects", { kind: "call", args: { a: "" } }),
      convert("fills", { kind: "call", args: {} }),
      convert("fills", { kind: "answer", result: { content: [], structuredContent: { b: "" } } }),
    ])
      await expectNoSecret(await (await fetch(`${origin}/${path}`, init)).text());
  });

  it.each([
    ["it crashes", "throw new Error(all);"],
    ["its list fails", 'tool("lazy", { inputSchema: { a: z.lazy(() => { throw new Error(all); }) } });'],
  ])("leaves none when %s", async (_, more) => {
    await expectNoSecret(await outputOf(["check", "--inside", ...leakyServer(more)]));
  });

  it("stops the run where one is an enum's value", async () => {
    const server = leakyServer('tool("picks", { inputSchema: { a: z.enum([key]) } });');
    const { code, stdout, stderr } = await run(["snapshot", "--output", "out.json", ...server], { env });
    expect([code, stdout, existsSync(join(folder, "out.json"))]).toEqual([2, "", false]);
    expect(stderr).toContain("a secret from `API_KEY`, at `/tools/4/inputSchema/properties/a/enum/0`");
    await expectNoSecret(stderr);
  });
});

it("snapshots the true list when variables named `…_KEY` hold its names, and reviews it as unchanged", async () => {
  const server = leakyServer(
    'tool("orders", { inputSchema: { customer_id: z.string(), sort: z.enum(["created_at"]).describe("By created_at") } });',
  );
  const options = { env: { ...env, PARTITION_KEY: "customer_id", SORT_KEY: "created_at" } };
  const { stdout } = await run(["snapshot", ...server], options);
  expect(JSON.parse(stdout).tools.find(({ name }) => name === "orders").inputSchema).toMatchObject({
    properties: { customer_id: {}, sort: { enum: ["created_at"], description: "By created_at" } },
    required: ["customer_id", "sort"],
  });
  const review = await run(
    ["check", "--against", write("old.json", stdout), "--format", "json", ...server],
    options,
  );
  expect([review.code, JSON.parse(review.stdout).review.release]).toEqual([0, null]);
});

describe("an HTTP server that repeats its `Authorization` header", () => {
  const headers = { Authorization: `Bearer ${KEY}` };
  const all = formsOf(KEY).slice(0, -1).join(" ");
  const list = { tools: [{ name: "a", description: all, inputSchema: { type: "object" } }] };
  const json = (response, body) =>
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));

  // The page and the command line both read through these two functions.
  it.each([
    [
      "a list",
      (response, id) => json(response, id === undefined ? list : { jsonrpc: "2.0", id, result: list }),
    ],
    ["a status and a body", (response) => response.writeHead(500, all).end(all.repeat(20))],
    ["a header", (response) => response.writeHead(200, { "content-type": all }).end(all)],
    ["an error", (response, id) => json(response, { jsonrpc: "2.0", id, error: { code: 1, message: all } })],
  ])("leaves none through %s", async (_, answer) => {
    const server = createServer(async (request, response) => {
      const { id, method } = JSON.parse((await text(request)) || "{}");
      if (method?.startsWith("notifications/")) response.writeHead(202).end();
      else answer(response, id);
    }).listen(0, "127.0.0.1");
    onTestFinished(() => server.close().closeAllConnections());
    await once(server, "listening");
    const url = new URL(`http://127.0.0.1:${server.address().port}/mcp`);
    const outputs = await Promise.all(
      [
        listHttpServer(url.href, headers, { timeoutMs: 30_000 }),
        fetchCatalogFile(url, headers, { timeoutMs: 30_000, readBody: (body) => body.text() }),
      ].map((listing) => listing.then(JSON.stringify, String)),
    );
    await expectNoSecret(outputs.join("\n"));
  });
});
