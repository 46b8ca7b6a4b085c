import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { beforeAll, describe, expect, it } from "vitest";
import { parse } from "yaml";
import { ROOT, useCli } from "./testing/build.ts";
import { serverSource } from "./testing/planted-server.ts";

const { folder, run, write } = useCli();
const read = (name) => readFileSync(join(folder, name), "utf8");
const json = async (...args) => JSON.parse((await run([...args, "--format", "json"])).stdout);
const tool = (name, properties) => ({
  name,
  description: "A tool.",
  inputSchema: { type: "object", properties },
});
const text = { type: "string" };
const gone = { $ref: "#/$defs/gone" };

describe("snapshot", () => {
  it("is the same for any order of tools and keys, and keeps every member", async () => {
    const whole = { ...tool("a", { x: text, y: text }), outputSchema: { type: "object" }, annotations: null };
    const shuffled = [
      tool("b", {}),
      { ...whole, inputSchema: { properties: { y: text, x: text }, type: "object" } },
    ];
    const { stdout } = await run(["snapshot", write("one.json", [whole, tool("b", {})])]);
    expect(JSON.parse(stdout)).toEqual({ tools: [whole, tool("b", {})] });
    expect((await run(["snapshot", write("two.json", shuffled)])).stdout).toBe(stdout);
  });

  it("of a live server shows no change against that server", async () => {
    const everything = join(ROOT, "node_modules/@modelcontextprotocol/server-everything/dist/index.js");
    const server = ["--", process.execPath, everything, "stdio"];
    expect((await run(["snapshot", "--output", "live.json", ...server])).code).toBe(0);
    expect(JSON.parse(read("live.json")).tools.some(({ outputSchema }) => outputSchema)).toBe(true);
    const { code, stdout } = await run(["check", "--against", "live.json", ...server]);
    expect([code, stdout]).toEqual([0, expect.stringMatching(/^No change\./)]);
  });
});

describe("the settings file", () => {
  // Users commit these files. Never change a frozen one.
  const frozen = readFileSync(new URL("./settings/frozen/settings-1.json", import.meta.url), "utf8");
  const settings = ["--settings", "project/wiretype.config.json"];
  const places = ({ findings }) => findings.map((each) => `${each.severity} ${each.tool}${each.pointer}`);
  beforeAll(() => {
    write("project/wiretype.config.json", frozen);
    write("project/tools.json", [tool("old", { a: gone }), tool("new", { a: gone, b: gone })]);
  });

  it("gives the source, the clients and the levels, and silences one tool or place", async () => {
    const { code, stdout } = await run(["check", ...settings, "--format", "json"]);
    const report = JSON.parse(stdout);
    expect([code, places(report)]).toEqual([1, ["warning new/properties/a"]]);
    expect(report.usability.flatMap(({ clients }) => clients)).toEqual(["spec", "claude-code"]);
  });

  it("says what it silences, and which tool it names in vain", async () => {
    const ignore = ["old", "odl"].map((name) => ({ rule: "source/dangling-ref", tool: name }));
    const file = write("quiet.json", JSON.stringify({ clients: ["spec"], ignore }));
    const tools = write("old.json", [tool("old", { a: gone })]);
    const { code, stdout, stderr } = await run(["check", tools, "--settings", file]);
    expect([code, stdout]).toEqual([0, expect.stringContaining("Your settings silence 1 finding.")]);
    expect(stderr).toBe("warning: `ignore` names the tool `odl`, which is not in the list.\n");
  });

  it("gives way to flags", async () => {
    const flags = ["--rule", "source/dangling-ref=info", "--client", "spec", "--tool", "old"];
    expect(places(await json("check", ...settings, ...flags))).toEqual(["info old/properties/a"]);
  });

  it("has a schema that editors can use", () => {
    const validate = new Ajv().compile(JSON.parse(read("node/wiretype.config.schema.json")));
    expect([validate(JSON.parse(frozen)), validate({ client: [] })]).toEqual([true, false]);
  });

  it.each([
    ['{\n  // Ours.\n  "clients": ["codx"],\n}', /bad.json:3: `clients\[0\]`/],
    [
      '{\n"clients": ["claude-code@2.1.233",\n"claude-code@2"] }',
      /bad.json:3: `clients\[1\]`.*whole version/,
    ],
    ['{ "version": 2 }', /newer Wiretype/],
    ['{\n"rules" {} }', /bad.json:2: This is not valid JSON/],
  ])("names the fault of %j", async (content, message) => {
    const { code, stderr } = await run(["check", "--settings", write("bad.json", content)]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});

it("says which entries of a baseline are stale, among those that it checked", async () => {
  const check = (tools, ...flags) =>
    run(["check", write("a.json", tools), "--baseline", "base.json", ...flags]);
  await check([tool("kept", { a: gone }), tool("mended", { a: gone })], "--update-baseline");
  const { code, stdout } = await check(
    [tool("kept", { a: gone }), tool("mended", { a: text })],
    "--client",
    "spec",
  );
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/1 stale entry.*\n +mended \/properties\/a: source\/dangling-ref\n/),
  ]);
});

describe.skipIf(process.platform === "win32")("in a repository", () => {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd: join(folder, "repo"),
      encoding: "utf8",
    });
  const SERVER = `import { readFileSync } from "node:fs";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
const server = new Server({ name: "notes", version: "1" }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: JSON.parse(readFileSync("tools.json", "utf8")) }));
await server.connect(new StdioServerTransport());`;
  beforeAll(() => {
    write("repo/server.js", SERVER);
    write("repo/tools.json", [tool("search", { query: text, limit: { type: "integer" } })]);
    git("init", "--quiet");
    git("add", ".");
    git("commit", "--quiet", "--message", "Release");
    write("repo/tools.json", [tool("search", { query: text })]);
  });

  it("reviews against a revision, and says so when there is none", async () => {
    const { findings, review } = await json("check", "repo/tools.json", "--against", "HEAD");
    expect([findings.map(({ rule }) => rule), review.release]).toEqual([
      ["review/argument-removed"],
      "major",
    ]);
    const missing = await run(["check", "repo/tools.json", "--against", "v9"]);
    expect(missing).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("`v9` is no file, and git cannot"),
    });
  });

  /** Runs the action's steps as a runner would, with these inputs. */
  function runAction(given) {
    const { inputs, runs } = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));
    const values = { wiretype: "node ../node/cli.js", base: "", ...given };
    const expand = (value) =>
      value.replace(/\$\{\{ inputs\.([\w-]+) }}/g, (_, name) => values[name] ?? inputs[name].default ?? "");
    const files = {
      GITHUB_OUTPUT: join(folder, write("output", "")),
      GITHUB_STEP_SUMMARY: join(folder, write("summary", "")),
    };
    const results = runs.steps.map((step) => {
      const env = Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, expand(value)]));
      return spawnSync(step.shell, ["--noprofile", "--norc", "-eo", "pipefail", "-c", step.run], {
        cwd: join(folder, "repo", expand(step["working-directory"])),
        env: { ...process.env, ...env, ...files, RUNNER_TEMP: folder },
        encoding: "utf8",
      });
    });
    return { ...results.at(-1), output: read("output"), summary: read("summary") };
  }

  it("the action fails a pull request that breaks callers, with an annotation and a review", () => {
    const base = git("rev-parse", "HEAD").trim();
    const { status, stdout, output, summary } = runAction({
      command: "node server.js",
      snapshot: "tools.json",
      base,
    });
    expect([status, output]).toEqual([1, expect.stringMatching(/^release=major\nreview=.+\.md\n$/)]);
    expect(stdout).toMatch(/^::error .*title=review\/argument-removed::/m);
    expect(summary).toMatch(/Nothing breaks in ordinary use[\s\S]*Major release/);
  });

  it("the action checks and reviews from the inside", () => {
    const tools = 'server.registerTool("search", { inputSchema: { query: z.object({}) } }, handler);';
    write("repo/zod-server.js", serverSource({ sdk: 1, zod: 4, module: "esm" }, tools));
    const { status, stdout } = runAction({
      command: "node zod-server.js",
      inside: "true",
      snapshot: "tools.json",
    });
    expect(status).toBe(1);
    expect(stdout).toMatch(/^::error file=\S*zod-server\.js,line=\d+.*title=zod\/keys-stripped::/m);
    expect(stdout).toMatch(/^::error file=\S*zod-server\.js,line=\d+.*title=review\/call-broken::/m);
  });

  it("the action passes a catalog that matches its snapshot, and stops at bad input", () => {
    const same = runAction({ catalog: "tools.json", snapshot: "tools.json" });
    expect([same.status, same.output]).toEqual([0, expect.stringContaining("release=none")]);
    expect(runAction({ catalog: "missing.json", snapshot: "tools.json" })).toMatchObject({
      status: 2,
      output: "",
    });
  });
});
