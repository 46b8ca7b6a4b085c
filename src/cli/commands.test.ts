import { spawnSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { version } from "../../package.json";
import { BLANK_CASE } from "../case/case.ts";
import { decodeCase, encodeCase } from "../case/codec.ts";
import { storeCase } from "../case/stored.ts";
import { analyze, readCatalog } from "../index.ts";
import { EXAMPLE, useCli } from "./testing/build.ts";

const { folder, run, write } = useCli();
const json = async (...args) => JSON.parse((await run([...args, "--format", "json"])).stdout);
const tool = (name, properties, rest = {}) => ({
  name,
  description: "A tool.",
  inputSchema: { type: "object", properties, ...rest },
});
const healthy = tool("healthy", { q: { type: "string" } });
const dangling = (name) => tool(name, { a: { $ref: "#/$defs/gone" } });
const comment = { target: { kind: "range", start: 1, end: 2 }, text: "Hi" };
const bug = [
  "--tool",
  "add_comment",
  "--args",
  JSON.stringify(comment),
  "--converter",
  "opaque",
  "--client",
  "claude-code@2.1.233",
];
const versions = { wiretype: "0.0.1", zod: "4.6.0", sdk: "1.32.0" };

it("an opt-in mode fails a check of all clients only if it is named, or the file is written for it", async () => {
  const plain = write("plain.json", { tools: [healthy] });
  const all = await run(["check", plain, "--client", "all", "--format", "json"]);
  const { usability, optIn } = JSON.parse(all.stdout);
  expect([all.code, usability.map(({ level }) => level)]).toEqual([0, ["usable", "usable"]]);
  expect(optIn[0]).toMatchObject({ level: "unusable", clients: expect.arrayContaining(["openai-strict"]) });

  const strict = write("strict.json", [{ name: "a", strict: true, input_schema: healthy.inputSchema }]);
  for (const [file, clients, label] of [
    [plain, "all,openai-strict", "OpenAI"],
    [strict, "all", "Anthropic"],
  ]) {
    const { code, stdout } = await run(["check", file, "--client", clients]);
    expect(code).toBe(1);
    expect(stdout).toContain(`The server is unusable only in ${label} API (strict).`);
    expect(stdout).toMatch(/Opt-in modes +Only if/);
  }
});

describe("usage", () => {
  it("prints its version, and help with examples", async () => {
    expect(await run(["--version"])).toMatchObject({ code: 0, stdout: `${version}\n` });
    expect(await run(["check", "--help"])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Examples:"),
    });
  });

  it.each([
    [["check"], /Give one source/],
    [["chek", EXAMPLE, "--format", "json"], /`chek` is neither a file nor one of the commands/],
    [["emit", EXAMPLE, "--client", "codex", "--client", "vscode"], /takes one client/],
    [["check", "missing.json"], /no such file/],
    [["check", "-"], /standard input: Line 2, column 1/],
    [["check", EXAMPLE, "--client", "nope"], /Choose from: spec/],
    [["check", EXAMPLE, "--converter", "nope"], /neither a file nor one of/],
    [["check", EXAMPLE, "--heder=hunter2"], /unknown option '--heder'\n/],
    [["check", "http://127.0.0.1/#v1.AAAB"], /cut off/],
    [["simulate", EXAMPLE, "--tool", "nope"], /no tool named `nope`; it has: add_comment/],
    [["simulate", EXAMPLE, "--tool", "add_comment", "--args", "[]"], /JSON object/],
  ])("exits with 2 for %j", async (args, message) => {
    expect(await run(args, { input: '{"tools": [\n}' })).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });

  it("rejects a file over 32 MB", async () => {
    const { code, stderr } = await run(["emit", write("large.json", "[]".padEnd(32 * 1024 * 1024 + 1))]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("32 MB")]);
  });
});

describe("check", () => {
  it("gives the library's findings, with their positions", async () => {
    const report = await json("check", EXAMPLE, "--converter", "opaque");
    const { findings, tools } = await analyze(readCatalog(readFileSync(EXAMPLE)), { converter: "opaque" });
    const core = ({ rule, severity, tool, pointer, client, message, witness }) => ({
      rule,
      severity,
      tool,
      pointer,
      client,
      message,
      witness,
    });
    expect(report).toMatchObject({ version: 1, tools, findings: findings.map(core) });
    const { position } = report.findings.find(({ pointer }) => pointer === "/properties/target");
    expect(
      readFileSync(EXAMPLE, "utf8")
        .split("\n")
        [position.line - 1].slice(position.column - 1),
    ).toMatch(/^"target"/);
  });

  it("reports a malformed tool at its line, and checks the rest", async () => {
    const report = await json("check", write("a.json", `[\n7,\n${JSON.stringify(healthy)}]`));
    const finding = { rule: "catalog/malformed-tool", position: { line: 2, column: 1 } };
    const own = report.findings.filter(({ client }) => client === null);
    expect({ ...report, findings: own }).toMatchObject({ tools: 1, findings: [finding] });
  });

  it("fails by severity, after the rule settings", async () => {
    const check = async (...flags) =>
      (await run(["check", write("a.json", [dangling("a")]), "--client", "spec", ...flags])).code;
    expect(await check()).toBe(1);
    expect(await check("--fail-on", "never")).toBe(0);
    expect(await check("--rule", "source/dangling-ref=off")).toBe(0);
    expect(await check("--rule", "source/*=warning", "--fail-on", "warning")).toBe(1);
  });

  it("uses colour only where it is wanted", async () => {
    const colored = async (env) =>
      (await run(["check", write("a.json", [healthy])], { env })).stdout.includes("\u001b");
    expect([
      await colored({}),
      await colored({ FORCE_COLOR: "1" }),
      await colored({ FORCE_COLOR: "1", NO_COLOR: "1" }),
    ]).toEqual([false, true, false]);
  });

  it("fails only on findings that its baseline lacks", async () => {
    const check = (tools, ...flags) =>
      run(["check", write("a.json", tools), "--baseline", "base.json", "--format", "json", ...flags]);
    expect((await check([healthy])).code).toBe(2);
    expect((await check([dangling("old")], "--update-baseline")).code).toBe(0);
    expect((await check([healthy, dangling("old")])).code).toBe(0);
    const { code, stdout } = await check([dangling("old"), dangling("new")]);
    expect([code, new Set(JSON.parse(stdout).findings.map(({ tool }) => tool))]).toEqual([
      1,
      new Set(["new"]),
    ]);
    expect((await run(["check", EXAMPLE, "--baseline", "a.json", "--update-baseline"])).stderr).toMatch(
      /not overwritten/,
    );
  });

  it("reviews a change against an earlier catalog", async () => {
    write("old.json", [dangling("mended"), dangling("same"), healthy]);
    write("new.json", [
      tool("healthy", { q: { type: "string" } }, { required: ["q"] }),
      tool("mended", { a: { type: "string" } }),
      dangling("same"),
    ]);
    const { findings, review } = await json("check", "new.json", "--against", "old.json", "--client", "spec");
    expect(findings).toContainEqual(
      expect.objectContaining({ rule: "review/call-broken", tool: "healthy", witness: {} }),
    );
    expect(findings.map(({ tool }) => tool)).not.toContain("same");
    expect(review.fixed).toContainEqual(
      expect.objectContaining({ rule: "source/dangling-ref", tool: "mended" }),
    );
  });

  it("gives each finding a permalink that replays its witness", async () => {
    const { findings } = await json(
      "check",
      EXAMPLE,
      "--converter",
      "opaque",
      "--base",
      "http://127.0.0.1:1/play/",
    );
    expect(findings.every(({ link }) => link.startsWith("http://127.0.0.1:1/play/#v1."))).toBe(true);
    const { link, witness, outcome } = findings.find(({ client, witness }) => client && witness);
    expect(await json("simulate", link)).toMatchObject({ intended: witness, outcome });
  });
});

describe("emit, simulate and fix", () => {
  it("emits what is published, and what a model sees", async () => {
    const [published] = JSON.parse((await run(["emit", EXAMPLE, "--converter", "opaque"])).stdout).tools;
    expect(Object.keys(published.inputSchema.properties.target)).toEqual(["description"]);
    const seen = await run(["emit", "-", "--client", "claude-code", "--server-name", "docs"], {
      input: JSON.stringify(healthy),
    });
    expect(JSON.parse(seen.stdout)).toEqual({ tools: [{ ...healthy, sentName: "mcp__docs__healthy" }] });
  });

  it("simulates the founding bug", async () => {
    const sent = { ...comment, target: JSON.stringify(comment.target) };
    expect(await json("simulate", EXAMPLE, ...bug)).toEqual({
      outcome: "altered",
      certainty: "observed",
      intended: comment,
      sent,
      received: sent,
      intendedValid: true,
      receivedValid: false,
      message: expect.stringContaining("`target`"),
    });
    expect(await run(["simulate", EXAMPLE, ...bug, "--expect", "delivered"])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^altered /),
    });
  });

  it("keeps the digits of a number beyond 2^53, until a client rounds them", async () => {
    const id = "812345678901234567";
    const input = `{"name":"t","inputSchema":{"type":"object","properties":{"id":{"type":"integer","default":${id}}}}}`;
    expect((await run(["emit", "-"], { input })).stdout).toContain(`"default": ${id}`);
    const link = await run(["link", "-", "--only-tool", "--args", `{"id":${id}}`], { input });
    const { stdout } = await run([
      "simulate",
      link.stdout.trim(),
      "--client",
      "claude-code",
      "--format",
      "json",
    ]);
    expect(stdout.match(/"outcome": "\w+"|(?<="id": )\d+/g)).toEqual([
      '"outcome": "altered"',
      id,
      "812345678901234600",
      "812345678901234600",
    ]);
  });

  it("fixes a catalog in its own format, once", async () => {
    const text = (type) =>
      `# Notes\n- name: a\n  inputSchema:\n    type: object\n    properties:\n      at:\n${type}        anyOf: [{type: object, required: [x]}, {type: object, required: [y]}]\n`;
    const fix = async (input) => (await run(["fix", "-", "--client", "type-hint"], { input })).stdout;
    expect(await fix(text(""))).toBe(text("        type: object\n"));
    expect(await fix(text("        type: object\n"))).toBe(text("        type: object\n"));
  });
});

describe("own converters", () => {
  it("takes a default export or convertTool, and keeps their logs off stdout", async () => {
    write(
      "each.js",
      'import { z } from "zod"; console.log("hi"); export default (s) => (s.type === "string" ? z.string() : z.looseObject({}));',
    );
    write(
      "whole.js",
      'import { z } from "zod"; export const convertTool = () => z.object({ text: z.string() });',
    );
    expect((await json("simulate", EXAMPLE, ...bug, "--converter", "./each.js")).outcome).toBe("delivered");
    expect((await json("simulate", EXAMPLE, ...bug, "--converter", "./whole.js")).received).toEqual({
      text: "Hi",
    });
  });

  it("reports a module that is no converter, once", async () => {
    const result = await run(["check", EXAMPLE, "--converter", write("none.js", "export const a = 1;")]);
    expect(result).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(/^error: .*needs a default export.*\n$/),
    });
  });
});

describe("links", () => {
  it("prints a link that holds the case, and replays it with the flags on top", async () => {
    const link = (await run(["link", EXAMPLE, ...bug, "--only-tool"])).stdout.trim();
    const { state } = await decodeCase(link);
    expect([state.tool, readCatalog(state.catalog).tools.length]).toEqual(["add_comment", 1]);
    expect(await json("simulate", link)).toEqual(await json("simulate", EXAMPLE, ...bug));
    expect((await json("simulate", link, "--converter", "faithful")).outcome).toBe("delivered");
  });

  it("replays a case file, and says that its versions differ", async () => {
    const state = { ...BLANK_CASE, catalog: readFileSync(EXAMPLE, "utf8"), converter: "opaque" };
    const { stdout, stderr } = await run(["simulate", write("case.json", storeCase(state, versions))]);
    expect([stdout, stderr]).toEqual([
      expect.stringMatching(/^altered/),
      expect.stringContaining("Wiretype 0.0.1"),
    ]);
  });

  it.each([
    ["own", 'console.log("code ran"); export default (_: unknown) => z.number();'],
    ["own-zod", 'console.log("code ran"); export const healthy = z.object({ q: z.number() });'],
  ])("runs %s code from a link only when told to", async (converter, code) => {
    const link = `#${await encodeCase({ ...BLANK_CASE, catalog: JSON.stringify(healthy), converter, code: { [converter]: code } }, versions)}`;
    const rejected = await run(["emit", link]);
    expect(rejected).toMatchObject({ code: 2, stderr: expect.stringContaining("--run-link-code") });
    expect(rejected.stderr).not.toContain("code ran");
    expect(
      JSON.parse((await run(["emit", link, "--run-link-code"])).stdout).tools[0].inputSchema.properties.q
        .type,
    ).toBe("number");
  });
});

it("says once why `fix` leaves findings of one kind", async () => {
  const { stderr } = await run([
    "fix",
    write("left.json", [dangling("a"), dangling("b")]),
    "--client",
    "spec",
  ]);
  expect(stderr).toContain(
    "Left `a` at /properties/a and 1 more location, across 2 tools: A `$ref` has no target. Advice (not tried): Restore the definition",
  );
});

describe("a tool that never finishes", () => {
  const endless = `${"a".repeat(60)}!`;
  const slow = tool("slow", {
    s: { type: "string", pattern: "^(a+)+$", default: endless, examples: [endless] },
  });
  const limited = (command, ...flags) =>
    run([command, write("slow.json", [slow, dangling("next")]), "--tool-timeout", "3", ...flags]);

  it("costs check and fix that tool alone", async () => {
    const { findings } = JSON.parse((await limited("check", "--format", "json")).stdout);
    expect(findings).toContainEqual(expect.objectContaining({ rule: "analysis/stopped", tool: "slow" }));
    expect(findings).toContainEqual(expect.objectContaining({ rule: "source/dangling-ref", tool: "next" }));
    const fixed = await limited("fix");
    expect(fixed).toMatchObject({ code: 1, stderr: expect.stringContaining("Left `slow` as it is") });
    expect(JSON.parse(fixed.stdout)[0]).toEqual(slow);
  });

  it("keeps the tool's other findings, and fails unless the rule is off", async () => {
    const both = tool("slow", { ...slow.inputSchema.properties, tags: { type: "array" } });
    const check = (...flags) =>
      run(["check", write("only.json", [both]), "--tool-timeout", "1", "--format", "json", ...flags]);
    const { code, stdout } = await check("--client", "openai", "--client", "claude-code");
    expect([code, JSON.parse(stdout).usability.map(({ level }) => level)]).toEqual([
      1,
      ["unusable", "unknown"],
    ]);
    expect(await check("--client", "claude-code", "--rule", "analysis/stopped=off")).toMatchObject({
      code: 0,
    });
  });

  it("costs simulate a message, and emit that tool alone", async () => {
    const call = await limited("simulate", "--tool", "slow", "--args", JSON.stringify({ s: endless }));
    expect(call).toMatchObject({ code: 2, stderr: expect.stringContaining("backtracks") });
    write(
      "loops.js",
      'import { z } from "zod"; export default (s) => { while (s.pattern); return z.any(); };',
    );
    const { code, stdout, stderr } = await limited("emit", "--converter", "./loops.js");
    expect([code, JSON.parse(stdout).tools.map(({ name }) => name), stderr]).toEqual([
      1,
      ["next"],
      expect.stringContaining("Left out `slow`"),
    ]);
  });
});

describe.skipIf(process.platform === "win32")("a disk that takes only a part", () => {
  const many = Array.from({ length: 30 }, (_, index) => dangling(`tool${index}`));
  const limited = (words) =>
    spawnSync("sh", ["-c", `ulimit -f 1; "$0" node/cli.js ${words}`, process.execPath], {
      cwd: folder,
      encoding: "utf8",
    });

  it.each(["fix", "emit", "check --format json"])("fails %s with exit code 2", (command) => {
    const { status, stderr } = limited(`${command} ${write("many.json", many)} > cut.json`);
    expect([status, stderr]).toEqual([2, expect.stringContaining("could not be written whole")]);
  });

  it("keeps the old baseline, and leaves no file behind", () => {
    const old = '{ "wiretypeBaseline": 1, "findings": [] }';
    const path = write("kept/base.json", old);
    const { status } = limited(`check ${write("many.json", many)} --baseline ${path} --update-baseline`);
    expect([status, readFileSync(join(folder, path), "utf8")]).toEqual([2, old]);
    expect(readdirSync(join(folder, "kept"))).toEqual(["base.json"]);
  });
});

describe.skipIf(process.platform === "win32")("the user's files", () => {
  const fixable = [tool("list", { tags: { type: "array" } })];
  const read = (path) => readFileSync(join(folder, path), "utf8");
  const shell = (script) =>
    spawnSync("sh", ["-c", script.replace("wiretype", '"$0" node/cli.js'), process.execPath], {
      cwd: folder,
      encoding: "utf8",
    });

  it.each([
    "wiretype check mine.json --report json=mine.json",
    "wiretype check - --report json=mine.json < mine.json",
    "wiretype fix mine.json >> mine.json",
  ])("stay as they are after `%s`", (script) => {
    const before = read(write("mine.json", fixable));
    expect(shell(script)).toMatchObject({ status: 2, stderr: expect.stringContaining("would overwrite") });
    expect(read("mine.json")).toBe(before);
  });

  it("keep their mode and their links when `fix --output` replaces the source", async () => {
    shell(`chmod 640 ${write("real.json", fixable)} && ln -s real.json link.json`);
    expect(await run(["fix", "link.json", "--output", "link.json"])).toMatchObject({ code: 0, stdout: "" });
    expect(JSON.parse(read("real.json"))[0].inputSchema.properties.tags).toHaveProperty("items");
    expect(lstatSync(join(folder, "link.json")).isSymbolicLink()).toBe(true);
    expect(lstatSync(join(folder, "real.json")).mode & 0o777).toBe(0o640);
  });

  it("do not lose a case to the fixed catalog", async () => {
    const stored = storeCase({ ...BLANK_CASE, catalog: JSON.stringify(fixable) }, versions);
    const { code } = await run(["fix", write("my.case.json", stored), "--output", "my.case.json"]);
    expect([code, read("my.case.json")]).toEqual([2, stored]);
  });

  it("include a named pipe, which is written to and not replaced", () => {
    write("mine.json", fixable);
    const { stdout } = shell("mkfifo pipe; wiretype snapshot mine.json --output pipe & cat pipe; wait");
    expect([JSON.parse(stdout).tools, lstatSync(join(folder, "pipe")).isFIFO()]).toEqual([fixable, true]);
  });

  it.each([
    ["wiretype snapshot old.json", /old\.json: Line 1, column \d+: .*UTF-8/],
    ["wiretype snapshot - < old.json", /Standard input: Line 1, .*UTF-8/],
    ["wiretype check mine.json --settings old.json", /old\.json: Line 1, .*UTF-8/],
    ["wiretype check mine.json --baseline old.json", /old\.json: Line 1, .*UTF-8/],
    ["wiretype check mine.json --converter ./old.json", /old\.json: Line 1, .*UTF-8/],
    [
      "git init -q && git add old.json && wiretype check mine.json --against :old.json",
      /:old\.json: Line 1, .*UTF-8/,
    ],
    ['wiretype link mine.json --args "$(cat old.json)"', /Argument 4 has a character/],
    ["wiretype snapshot -- sh -c 'cat old.json; sleep 9'", /server's answer is not valid UTF-8/],
  ])("are not read as Windows-1252 by `%s`", (script, message) => {
    const answer = {
      jsonrpc: "2.0",
      id: 0,
      result: { tools: [tool("city", { name: { enum: ["Zürich"] } })] },
    };
    write("mine.json", fixable);
    writeFileSync(join(folder, "old.json"), `${JSON.stringify(answer)}\n`, "latin1");
    expect(shell(script)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  });
});
