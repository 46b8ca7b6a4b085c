import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { createServer as createEverything } from "@modelcontextprotocol/server-everything/dist/server/index.js";
import { beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { decodeCase } from "../../case/codec.ts";
import { EXAMPLE, ROOT, useCli } from "../testing/build.ts";
import { isRunning } from "../testing/clean-exit.ts";

const { run, start, write, folder } = useCli();
const EVERYTHING = join(ROOT, "node_modules/@modelcontextprotocol/server-everything/dist/index.js");
const FAULTY = join(ROOT, "src/cli/testing/faulty-server.js");
const SECRET = "s3cret-Value-42";
const faulty = (behavior, ...args) => ["--", process.execPath, FAULTY, behavior, ...args];
const names = ({ stdout }) => JSON.parse(stdout).tools.map(({ name }) => name);
const lines = (name) =>
  existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8").trim().split("\n") : [];

async function expectNoServerLeft() {
  expect(lines("pids")).not.toEqual([]);
  await expect.poll(() => lines("pids").map(Number).filter(isRunning)).toEqual([]);
}

async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}/mcp`;
}

beforeEach(() => {
  for (const name of ["pids", "methods"]) rmSync(join(folder, name), { force: true });
});

it("rejects an HTTP answer that is not UTF-8", async () => {
  const url = await listen((_, response) =>
    response.setHeader("Content-Type", "application/json").end('{"jsonrpc":"2.0","id":"ü"}', "latin1"),
  );
  expect(await run(["snapshot", "--url", url])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not valid UTF-8"),
  });
});

it("checks server-everything alike over stdio and HTTP", async () => {
  const { server, cleanup } = createEverything();
  onTestFinished(() => cleanup());
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => "one" });
  await server.connect(transport);
  const url = await listen((request, response) => transport.handleRequest(request, response));
  const overStdio = await run(["check", "--format", "json", "--", process.execPath, EVERYTHING, "stdio"]);
  expect(overStdio).toMatchObject({ code: 0, stderr: "" });
  expect(JSON.parse(overStdio.stdout).tools).toBeGreaterThan(10);
  expect(await run(["check", "--format", "json", "--url", url])).toEqual(overStdio);
});

it("lets the SDK's client list and call a server made with toZod, which gets objects as objects", async () => {
  write(
    "server.js",
    `import { readFileSync } from "node:fs";
    import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
    import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
    import { toZod } from "./node/zod.js";
    const server = new McpServer({ name: "editor", version: "1" });
    for (const { name, inputSchema } of JSON.parse(readFileSync(process.argv[2])).tools) {
      server.registerTool(name, { inputSchema: toZod(inputSchema) }, (args) => ({ content: [], structuredContent: args }));
    }
    await server.connect(new StdioServerTransport());`,
  );
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: ["server.js", EXAMPLE], cwd: folder }),
  );
  const { tools } = await client.listTools();
  expect(tools).toHaveLength(JSON.parse(readFileSync(EXAMPLE, "utf8")).tools.length);
  expect(tools[0].inputSchema.properties.target.type).toBe("object");
  const args = { target: { kind: "range", start: 1, end: 2 }, text: "Hi" };
  expect((await client.callTool({ name: "add_comment", arguments: args })).structuredContent).toEqual(args);
  expect((await client.callTool({ name: "add_comment", arguments: { ...args, target: "{}" } })).isError).toBe(
    true,
  );
});

describe("a stdio server", () => {
  it("is listed page by page, and never called", async () => {
    expect(await run(["simulate", "--tool", "second", ...faulty("pages")])).toMatchObject({
      stdout: expect.stringMatching(/^delivered/),
      stderr: expect.stringContaining("own validation did not run"),
    });
    expect(lines("methods")).toEqual(["initialize", "notifications/initialized", "tools/list", "tools/list"]);
    await expectNoServerLeft();
  });

  it("is read even where the SDK's client would reject its list", async () => {
    const { tools } = JSON.parse((await run(["snapshot", ...faulty("rejected")])).stdout);
    expect(tools).toMatchObject([{ name: "odd", annotations: null }]);
  });

  it.each(["empty-cursor", "empty-end"])("with an %s is listed whole, and once", async (behavior) => {
    expect(names(await run(["emit", ...faulty(behavior)]))).toEqual(["first", "second"]);
  });

  it("keeps a null cursor, which clients reject", async () => {
    const { state } = await decodeCase((await run(["link", ...faulty("null-cursor")])).stdout);
    expect(JSON.parse(state.catalog).nextCursor).toBeNull();
  });

  it("that crashes is quoted with its own message", async () => {
    expect((await run(["check", ...faulty("crashes")])).stderr).toContain("  Error: The database is gone.");
  });

  it("is listed despite noise, which is reported", async () => {
    const result = await run(["emit", ...faulty("noise")]);
    expect(names(result)).toEqual(["first", "second"]);
    expect(result.stderr).toMatch(/noise on stdout.*\n {2}Listening on stdio/);
  });

  it.each([
    ["exits", /exited with code 3/, "30"],
    ["hangs", /did not answer `initialize` within 3 seconds/, "3"],
    ["initialize", /`initialize` with error -32603: No\n/, "30"],
    ["tools/list", /-32603: No\. In a zod server, `wiretype check --inside` finds the cause/, "30"],
    ["repeats", /repeats a `nextCursor`/, "30"],
  ])(
    "that %s gets a message with its stderr, less secrets and escapes",
    async (behavior, message, seconds) => {
      const { code, stdout, stderr } = await run(
        ["check", "--timeout", seconds, ...faulty(behavior, "--api-key", "abcd1")],
        { env: { SERVICE: SECRET } },
      );
      expect([code, stdout, stderr]).toEqual([2, "", expect.stringMatching(message)]);
      expect(stderr).toContain("starting with [hidden] \\u001b[31m--api-key [hidden]");
      await expectNoServerLeft();
    },
  );

  it("is ended together with its detached children", async () => {
    expect(names(await run(["emit", ...faulty("detaches")]))).toEqual(["first", "second"]);
    expect(lines("pids")).toHaveLength(2);
    await expectNoServerLeft();
  });

  it("is announced, without its secrets, when the settings name it", async () => {
    const [, command, ...args] = faulty("pages", "--api-key", SECRET);
    const config = write("clients.json", { mcpServers: { one: { command, args } } });
    for (const source of [{ command: [command, ...args] }, { config }]) {
      const { stderr } = await run(["emit", "--settings", write("own.json", { source })]);
      expect(stderr).toBe(
        `Starting the server from own.json: ${command} ${FAULTY} pages --api-key [hidden]\n`,
      );
    }
  });

  it("is ended when the CLI is interrupted", async () => {
    const cli = start(["check", ...faulty("hangs")]);
    await expect.poll(() => lines("pids"), { timeout: 20_000 }).toHaveLength(2);
    cli.kill("SIGINT");
    expect((await once(cli, "exit"))[0]).toBe(130);
    await expectNoServerLeft();
  });

  it("that does not exist is named", async () => {
    expect(await run(["check", "--", "./no-such-server"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("`no-such-server` could not be started"),
    });
  });
});

describe("a server that speaks only the stateless revision", () => {
  const start = `import * as sdk from "@modelcontextprotocol/server";
    export const create = () => {
      const server = new sdk.McpServer({ name: "new", version: "1" });
      server.registerTool("modern", {}, () => ({ content: [] }));
      return server;
    };`;

  it("is listed over stdio", async () => {
    write(
      "modern.js",
      `${start}
      (await import("@modelcontextprotocol/server/stdio")).serveStdio(create, { legacy: "reject" });`,
    );
    expect(names(await run(["emit", "--", process.execPath, "modern.js"]))).toEqual(["modern"]);
  });

  it("is listed over HTTP", async () => {
    const { create } = await import(join(folder, write("create.js", start)));
    const handler = createMcpHandler(create, { legacy: "reject" });
    const url = await listen(async (request, response) => {
      const { method, headers } = request;
      const answer = await handler.fetch(
        new Request(url, { method, headers, body: method === "POST" ? await text(request) : null }),
      );
      response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
    });
    expect(names(await run(["emit", "--url", url]))).toEqual(["modern"]);
  });
});

describe("a configuration file", () => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is how such a file writes a variable.
  const server = { command: process.execPath, args: [FAULTY, "echoes"], env: { SERVICE: "${env:GIVEN}" } };

  it.each(["mcpServers", "servers"])(
    "names a server under %s, whose environment reaches no link",
    async (key) => {
      write("mcp.json", `// Mine\n${JSON.stringify({ [key]: { notes: server, other: {} } })}`);
      const { stdout } = await run(["link", "--config", "mcp.json", "--server", "notes"], {
        env: { GIVEN: SECRET },
      });
      const { state } = await decodeCase(stdout);
      expect(state).toMatchObject({
        serverName: "notes",
        catalog: expect.stringContaining("Uses [hidden]."),
      });
      expect(JSON.stringify(state)).not.toContain(SECRET);
    },
  );

  it("says what is missing", async () => {
    write("mcp.json", { mcpServers: { notes: server, other: {} } });
    expect((await run(["check", "--config", "mcp.json"])).stderr).toMatch(/has: notes, other/);
    expect(await run(["check", "--config", "mcp.json", "--server", "notes"])).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/^warning: .*`GIVEN`, which is not set/),
    });
  });

  const node = process.execPath;
  const entry = (env, arg) => ({ command: node, args: [FAULTY, "named", arg], env });
  it.each([
    [
      "settings.json",
      { mcp: { allowed: ["a"] }, mcpServers: { a: entry({ TOOL_NAME: "$GIVEN" }, "b") } },
      "given",
    ],
    ["null.json", { servers: { a: entry({ TOOL_NAME: null }, "b") } }, "unset"],
    [
      "opencode.json",
      {
        mcp: {
          a: {
            type: "local",
            command: [node, FAULTY, "named", "b"],
            environment: { TOOL_NAME: "{env:GIVEN}" },
          },
        },
      },
      "given",
    ],
    [
      "config.toml",
      `model = "m"\n[mcp_servers.a]\ncommand = '${node}'\nargs = ['${FAULTY}', "named", "b"]\n[mcp_servers.a.env]\nTOOL_NAME = "$GIVEN"`,
      "$GIVEN",
    ],
  ])("%s is read as its client reads it", async (file, content, name) => {
    const result = await run(["emit", "--config", write(file, content)], {
      env: { GIVEN: "given", TOOL_NAME: "inherited" },
    });
    expect(names(result)).toEqual([name, "b"]);
  });
});

describe("an HTTP server", () => {
  it("that answers 401 gets a message without the credentials that it echoes", async () => {
    const url = await listen(({ headers, url }, response) =>
      response.writeHead(401).end(`bad ${headers["x-key"]} ${headers.authorization} at ${url}`),
    );
    const { code, stderr } = await run([
      "check",
      "--url",
      `${url.replace("//", "//me:pa55word@")}?token=t0ken`,
      "--header",
      `X-Key: ${SECRET}`,
    ]);
    expect([code, stderr]).toEqual([
      2,
      expect.stringMatching(/answered 401.*bad \[hidden\] Basic \[hidden\] at \/mcp\?token=\[hidden\]\n$/),
    ]);
  });

  it.each([
    ["hangs", () => {}, /did not answer `initialize`/, "1"],
    [
      "drops the connection",
      (request) => request.socket.destroy(),
      /closed the connection without an answer/,
      "30",
    ],
    [
      "breaks off its answer",
      (_, response) =>
        response
          .writeHead(200, { "content-type": "text/event-stream" })
          .write("data: {", () => response.destroy()),
      /closed the connection in the middle of its answer/,
      "30",
    ],
    [
      "serves a page",
      (_, response) => response.writeHead(200, { "content-type": "text/html" }).end("<p>"),
      /not a Streamable HTTP endpoint/,
      "30",
    ],
    [
      "sends too much",
      (_, response) =>
        response.writeHead(200, { "content-type": "application/json" }).end(" ".repeat(33 << 20)),
      /32 MB/,
      "30",
    ],
  ])("that %s gets a message", async (_, handler, message, seconds) => {
    expect(await run(["check", "--timeout", seconds, "--url", await listen(handler)])).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });
});
