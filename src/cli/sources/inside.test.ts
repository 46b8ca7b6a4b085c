import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { transform } from "sucrase";
import { build } from "vite";
import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { ROOT, useCli } from "../testing/build.ts";
import { expectCleanExit } from "../testing/clean-exit.ts";
import { plantedIn, plantedTools, serverSource } from "../testing/planted-server.ts";

const cli = useCli();
const inFolder = (name) => join(cli.folder, name);
const TSX = join(ROOT, "node_modules/.bin/tsx");
const VALID_TOOL = 'server.registerTool("sound", { inputSchema: { name: z.string() } }, handler);';
const STRIPPING_TOOL = 'server.registerTool("tag", { inputSchema: { tags: z.object({}) } }, handler);';

afterEach(() => expectCleanExit(cli.folder));

/** CommonJS unless the kind of module matters: from the inside, it starts in half the time. */
function nodeServer(tools, module = "commonjs") {
  const file = module === "esm" ? "server.js" : "server.cjs";
  return ["node", cli.write(file, serverSource({ sdk: 1, zod: 4, module }, tools))];
}

async function check(command, ...flags) {
  const ran = await cli.run([
    "check",
    "--inside",
    "--client",
    "spec",
    "--format",
    "json",
    ...flags,
    "--",
    ...command,
  ]);
  return { ...ran, ...(ran.stdout && JSON.parse(ran.stdout)) };
}

/** Compiles as `tsc` would, to another folder, with other lines and a map beside the file. */
function compiled(file) {
  const options = { filePath: `../${file}`, sourceMapOptions: { compiledFilename: "out.js" } };
  const { code, sourceMap } = transform(readFileSync(inFolder(file), "utf8"), {
    transforms: ["typescript"],
    ...options,
  });
  cli.write("built/out.js.map", { ...sourceMap, mappings: `;;;${sourceMap.mappings}` });
  return ["node", cli.write("built/out.js", `\n\n\n${code}\n//# sourceMappingURL=out.js.map`)];
}

const STARTS = {
  node: (file) => ["node", file],
  tsx: (file) => [TSX, file],
  npx: (file) => ["npx", "--no", "--offline", "tsx", file],
  "an npm script": (file) => {
    cli.write("package.json", { type: "module", scripts: { start: `node ${file}` } });
    return ["npm", "start"];
  },
  "a build with a source map": compiled,
};

test.each([
  [1, 3, "esm", "node", "server.js"],
  [1, 4, "esm", "an npm script", "server.js"],
  [2, 4, "esm", "a build with a source map", "server.ts"],
  [1, 3, "commonjs", "tsx", "commonjs/server.ts"],
  [1, 4, "commonjs", "node", "server.cjs"],
  [2, 4, "commonjs", "node", "server.cjs"],
  [1, 4, "esm", "npx", "server.ts"],
])("SDK %i, zod %i, %s, through %s: each problem is at its line", async (sdk, zod, module, start, file) => {
  cli.write("commonjs/package.json", { type: "commonjs" });
  const source = serverSource({ sdk, zod, module }, plantedTools({ sdk, zod }));
  const { findings, code, stderr } = await check(STARTS[start](cli.write(file, source)));
  // The planted `z.object({})` of a result is closed too.
  const problems = findings
    ?.filter(({ rule, tool }) => rule !== "source/closed-output" || tool !== "shape")
    // A note on the catalog as a whole, which is located at its first optional argument.
    .filter(({ rule }) => rule !== "catalog/null-for-optional");
  expect(problems?.map(({ position, rule }) => `${position?.line} ${rule}`).sort(), stderr).toEqual(
    plantedIn(source).sort(),
  );
  expect(new Set(findings.map((finding) => finding.file))).toEqual(new Set([file]));
  expect(stderr).not.toContain("timers");
  expect(code).toBe(1);
});

test("GitHub's annotations are at the line, with advice in zod", async () => {
  const { stdout } = await cli.run([
    "check",
    "--inside",
    "--format",
    "github",
    "--",
    ...nodeServer(STRIPPING_TOOL),
  ]);
  expect(stdout).toMatch(/^::error file=server\.cjs,line=12,.*\.catchall\(z\.unknown\(\)\)/m);
});

describe("simulate and emit", () => {
  const even =
    'server.registerTool("even", { inputSchema: { n: z.number().refine((n) => n % 2 === 0, "Not even") } }, handler);';
  const simulate = async (tools, args) => {
    const flags = ["--inside", "--tool", "even", "--args", args, "--format", "json"];
    const { stdout, stderr } = await cli.run(["simulate", ...flags, "--", ...nodeServer(tools)]);
    expect(stderr).toBe("");
    return JSON.parse(stdout);
  };

  test("a call reaches the real validators, and stops before the handler", async () => {
    expect(await simulate(even, '{"n":1}')).toMatchObject({ outcome: "rejected", intendedValid: true });
    expect(await simulate(even, '{"n":2}')).toMatchObject({ outcome: "delivered", received: { n: 2 } });
  });

  test("a result reaches them too", async () => {
    const tools =
      'server.registerTool("count", { outputSchema: { n: z.number().refine((n) => n > 0) } }, handler);';
    const flags = ["--inside", "--format", "json", "--result", '{"content":[],"structuredContent":{"n":0}}'];
    const { stdout } = await cli.run(["simulate", ...flags, "--", ...nodeServer(tools)]);
    expect(JSON.parse(stdout).result).toMatchObject({ outcome: "blocked", stage: "server" });
  });

  test("a tool that fails the list blocks the others", async () => {
    const tools = `${even}\nserver.registerTool("dated", { inputSchema: { at: z.coerce.date() } }, handler);`;
    expect(await simulate(tools, '{"n":2}')).toMatchObject({
      outcome: "blocked",
      message: expect.stringContaining("`dated`"),
    });
    const { stdout, stderr } = await cli.run(["emit", "--inside", "--", ...nodeServer(tools)]);
    expect(JSON.parse(stdout).tools).toEqual([]);
    expect(stderr).toContain("`dated` makes `tools/list` fail");
  });
});

test("a crash of the preload is not blamed on the server", async () => {
  // This makes the preload's own `defineProperty` throw.
  const first = cli.write(
    "first.cjs",
    'Object.defineProperty(globalThis, Symbol.for("wiretype.probes"), {});',
  );
  const script = `process.env.NODE_OPTIONS = "--require ./${first} " + (process.env.NODE_OPTIONS ?? "");
    require("node:child_process").spawnSync("node", ["${nodeServer(VALID_TOOL)[1]}"], { stdio: "inherit" });`;
  const { code, stderr } = await check(["node", cli.write("start.cjs", script)]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^error: Wiretype's preload.*Cannot redefine/s)]);
});

describe("a server that misbehaves", () => {
  test("crashes: its error is shown", async () => {
    const { code, stderr } = await check(nodeServer('throw new Error("No API key");', "esm"));
    expect([code, stderr]).toEqual([2, expect.stringMatching(/^error: The server exited.*No API key/s)]);
  });

  test("hangs at the start: it is stopped", async () => {
    const { code, stderr } = await check(nodeServer(`${VALID_TOOL}\nfor (;;);`), "--timeout", "1");
    expect([code, stderr]).toEqual([2, expect.stringContaining("did not answer")]);
  });

  test("logs to standard output and registers a tool late: both are found", async () => {
    const { findings, stderr } = await check(
      nodeServer(`console.log("Ready");${VALID_TOOL}\nsetTimeout(() => { ${STRIPPING_TOOL} }, 700);`, "esm"),
    );
    expect(stderr).toContain("noise on stdout");
    expect(findings).toMatchObject([{ tool: "tag", rule: "zod/keys-stripped", position: { line: 13 } }]);
  });

  test("stays busy: a note says that later tools are not checked", async () => {
    const { tools, stderr } = await check(
      nodeServer(`${VALID_TOOL}\nsetTimeout(() => { ${STRIPPING_TOOL} }, 60000);`),
    );
    expect([tools, stderr]).toEqual([1, expect.stringContaining("registers later is not checked")]);
  });

  test.each([
    // Blocks the thread as a loop would, but leaves the core to other tests.
    ["never returns", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);", "did not finish"],
    ["exits", "process.exit(1);", "exited"],
  ])("has a refinement that %s: only that tool is not checked", async (_, body, reason) => {
    const stuck = `server.registerTool("stuck", { inputSchema: { a: z.string().refine(() => { ${body} }) } }, handler);`;
    const { findings } = await check(
      nodeServer(`${stuck}\n${STRIPPING_TOOL}`),
      "--tool-timeout",
      reason === "exited" ? "30" : "8",
    );
    expect(findings).toMatchObject([
      {
        tool: "stuck",
        rule: "analysis/stopped",
        message: expect.stringContaining(reason),
        position: { line: 12 },
      },
      { tool: "tag", rule: "zod/keys-stripped" },
    ]);
  });
});

describe("where the inside cannot be seen, it says why and checks from outside", () => {
  const expectOutside = async (command, why) => {
    const { tools, stderr, code } = await check(command);
    expect([code, tools, stderr]).toEqual([0, 1, expect.stringContaining(why)]);
  };

  test("a low-level server with no zod", async () => {
    const source = `import { Server } from "@modelcontextprotocol/server";
      import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
      const server = new Server({ name: "low", version: "1" }, { capabilities: { tools: {} } });
      server.setRequestHandler("tools/list", () => ({ tools: [{ name: "a", inputSchema: { type: "object" } }] }));
      server.connect(new StdioServerTransport());`;
    await expectOutside(["node", cli.write("low.js", source)], "followed back to a zod schema");
  });

  test("a low-level server whose list fails gives its own error", async () => {
    const source = `import { Server } from "@modelcontextprotocol/server";
      import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
      const server = new Server({ name: "low", version: "1" }, { capabilities: { tools: {} } });
      server.setRequestHandler("tools/list", () => { throw new Error("No network"); });
      server.connect(new StdioServerTransport());`;
    const { code, stderr } = await check(["node", cli.write("low.js", source)]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("No network")]);
    expect(stderr).not.toContain("from the inside");
  });

  test("a bundled SDK", async () => {
    const [, entry] = nodeServer(VALID_TOOL, "esm");
    const options = { ssr: inFolder(entry), outDir: inFolder("bundle") };
    await build({
      configFile: false,
      publicDir: false,
      logLevel: "error",
      ssr: { noExternal: true },
      build: options,
    });
    await expectOutside(["node", "bundle/server.js"], "bundled");
  });

  test.skipIf(process.platform === "win32")("another language", async () => {
    const answer = (id, result) => `read -r line; echo '${JSON.stringify({ jsonrpc: "2.0", id, result })}'`;
    const tools = [{ name: "a", inputSchema: { type: "object" } }];
    const script = `${answer(1, { protocolVersion: "2025-11-25" })}; read -r line; ${answer(2, { tools })}; read -r line`;
    await expectOutside(["sh", "-c", script], "another language");
  });
});

test("`--inside` needs a command", async () => {
  const { code, stderr } = await cli.run(["check", "--inside", "tools.json"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("give its command after `--`")]);
});

describe("a server that converts its zod by itself", () => {
  const BUILDS = {
    "zod-to-json-schema on SDK 1.x": `import { Server } from "@modelcontextprotocol/sdk/server/index.js";
      import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
      import { ListToolsRequestSchema as LIST } from "@modelcontextprotocol/sdk/types.js";
      import { z } from "zod/v3"; import { zodToJsonSchema as convert } from "zod-to-json-schema";`,
    "`z.toJSONSchema` on SDK 2.x, as CommonJS": `const { Server } = require("@modelcontextprotocol/server");
      const { StdioServerTransport } = require("@modelcontextprotocol/server/stdio");
      const LIST = "tools/list";
      const { z } = require("zod"); const convert = (zod) => z.toJSONSchema(zod, { io: "input" });`,
  };
  const TOOLS = `
    const plain = () => z.object({ id: z.string() });
    const never = () => z.object({ id: z.string().refine(() => false, "Never") }); // refined
    const { $schema, ...trimmed } = convert(z.object({ tags: z.object({}) })); // trimmed
    const rebuilt = convert(z.object({ more: z.object({}) })); // rebuilt
    const reduced = convert(never().extend({ name: z.string() }));
    delete reduced.properties.id;
    const schemas = {
      refined: convert(never()),
      plain: convert(plain()),
      written: { type: "object", properties: { id: { type: "string" } }, required: ["id"] },
      trimmed,
      rebuilt: { type: "object", properties: { ...rebuilt.properties }, required: ["more"] },
      reduced,
    };
    const tools = Object.entries(schemas).map(([name, inputSchema]) => ({ name, inputSchema }));
    const whole = plain().refine(() => false, "Never");
    tools.push({ name: "whole", inputSchema: convert(whole) }); // whole
    const server = new Server({ name: "low", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler(LIST, () => ({ tools }));
    server.connect(new StdioServerTransport());`;

  test.each(Object.entries(BUILDS))("with %s: each tool gets its own zod, or none", async (_, imports) => {
    const code = imports + TOOLS;
    const file = cli.write(code.startsWith("import") ? "low.js" : "low.cjs", code);
    const { stdout, stderr } = await cli.run([
      "check",
      "--inside",
      "--client",
      "spec",
      "--report",
      "json=low.json",
      "--",
      "node",
      file,
    ]);
    const { findings } = JSON.parse(readFileSync(inFolder("low.json"), "utf8"));
    rmSync(inFolder("low.json"));
    const at = (tool, rule) => ({
      tool,
      rule,
      position: { line: code.split("\n").findIndex((text) => text.endsWith(`// ${tool}`)) + 1 },
      message: expect.stringContaining("assumes that the handler validates"),
    });
    const ofZod = findings.filter(({ rule }) => rule.startsWith("zod/"));
    expect(
      ofZod.sort((a, b) => a.tool.localeCompare(b.tool)),
      stderr,
    ).toMatchObject([
      at("rebuilt", "zod/keys-stripped"),
      at("refined", "zod/hidden-rule"),
      at("trimmed", "zod/keys-stripped"),
      at("whole", "zod/hidden-rule"),
    ]);
    expect(stdout).toMatch(/assuming that handlers validate.*2\stools\schecked\sfrom\soutside/s);
    expect(stderr).toContain("checked from outside: `written`, `reduced`.");
  });

  test('a pipe that is converted without `io: "input"` is an error', async () => {
    const code = `${Object.values(BUILDS)[1]}
      const schema = z.object({ full: z.stringbool().describe("Whole page") });
      const tools = [{ name: "gives", inputSchema: z.toJSONSchema(schema) }, { name: "takes", inputSchema: convert(schema) }];
      const server = new Server({ name: "low", version: "1" }, { capabilities: { tools: {} } });
      server.setRequestHandler(LIST, () => ({ tools }));
      server.connect(new StdioServerTransport());`;
    const { findings } = await check(["node", cli.write("io.cjs", code)]);
    expect(findings.filter(({ severity }) => severity === "error")).toMatchObject([
      { tool: "gives", rule: "zod/call-rejected", advice: expect.stringContaining('io: "input"') },
    ]);
  });
});

describe("a review from the inside", () => {
  const editing = (shape) =>
    nodeServer(`${STRIPPING_TOOL}\nserver.registerTool("edit", { inputSchema: { ${shape} } }, handler);`);
  const FIRST = "id: z.string().refine((id) => id.startsWith('#')), size: z.number()";
  beforeAll(() => cli.run(["snapshot", "--output", "before.json", "--", ...editing(FIRST)]), 60_000);
  async function reviewOf(shape) {
    const { code, review, findings } = await check(editing(shape), "--against", "before.json");
    return [code, review.release, findings.map(({ rule, pointer, file }) => [rule, pointer, file])];
  }

  test("finds no change in a server whose zod has old problems", async () => {
    expect(await reviewOf(FIRST)).toEqual([0, null, []]);
  });

  test("says that refinements were not compared", async () => {
    const command = editing(FIRST);
    await cli.run(["snapshot", "--output", "before.json", "--", ...command]);
    const { stdout } = await cli.run(["check", "--inside", "--against", "before.json", "--", ...command]);
    expect(stdout).toMatch(/^No change\. The refinements and transforms of 1 tool were not compared\./);
  });

  test("puts what breaks, and the new problems of the zod, at their lines", async () => {
    expect(await reviewOf(`${FIRST}.max(9), more: z.object({}).optional()`)).toEqual([
      1,
      "major",
      [
        ["zod/keys-stripped", "/properties/more", "server.cjs"],
        ["review/call-broken", "/properties/size", "server.cjs"],
      ],
    ]);
  });

  test("calls a list that now fails a break", async () => {
    expect(await reviewOf(`${FIRST}, at: z.date().optional()`)).toEqual([
      1,
      "major",
      [["zod/list-fails", "/properties/at", "server.cjs"]],
    ]);
  });
});

test("the settings can ask for the inside, of the commands that take it", async () => {
  const settings = cli.write("inside.json", {
    source: { command: nodeServer(STRIPPING_TOOL) },
    inside: true,
  });
  expect((await cli.run(["check", "--settings", settings])).stdout).toContain("zod/keys-stripped");
  expect(await cli.run(["snapshot", "--settings", settings])).toMatchObject({ code: 0 });
});

test("stripped keys are an error though another argument rejects every call that is tried", async () => {
  const shape = "id: z.string().refine((id) => id === 'x9'), tags: z.object({})";
  const { findings } = await check(
    nodeServer(`server.registerTool("tag", { inputSchema: { ${shape} } }, handler);`),
  );
  expect(findings).toContainEqual(expect.objectContaining({ rule: "zod/keys-stripped", severity: "error" }));
});

test("a check from outside says that it did not run the server's zod", async () => {
  const command = nodeServer(STRIPPING_TOOL);
  const report = async (...flags) =>
    (await cli.run(["check", "--client", "spec", ...flags, "--", ...command])).stdout;
  expect(await report()).toMatch(/only the published schemas: `--inside`/);
  expect(await report("--inside")).not.toContain("only the published schemas");
});
