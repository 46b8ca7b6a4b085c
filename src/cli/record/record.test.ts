import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { beforeAll, describe, expect, test } from "vitest";
import { decodeCase } from "../../case/codec.ts";
import { ROOT, useCli } from "../testing/build.ts";

const { folder, run, start, write } = useCli();
const read = (name) => readFileSync(join(folder, name), "utf8");
const script = (log, code) => ["record", "--output", log, "--", process.execPath, "-e", code];
const ECHO = "process.stdin.pipe(process.stdout)";

describe("two real clients that record into one file", () => {
  async function converse(names, query) {
    const server = [process.execPath, join(ROOT, "src/cli/testing/recorded-server.js")];
    const args = ["node/cli.js", "record", "--output", "calls.jsonl", "--", ...server];
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: folder }));
    await client.listTools();
    // The client rejects most of these results.
    await Promise.allSettled(names.map((name) => client.callTool({ name, arguments: { query } })));
    await client.close();
  }
  beforeAll(async () => {
    const names = ["no_zone", "extra_key", "text_only", "split", "map", "healthy"];
    await Promise.all([converse(names, "private"), converse(names.toReversed(), "private too")]);
  });

  test("leave a private log in which check finds each problem, with its value and count", async () => {
    expect(statSync(join(folder, "calls.jsonl")).mode & 0o777).toBe(0o600);
    const { code, stdout } = await run(["check", "calls.jsonl", "--format", "json"]);
    const recorded = JSON.parse(stdout).findings.filter(({ count }) => count);
    expect(code).toBe(1);
    expect(new Set(recorded.map(({ tool, cause, count }) => `${tool} ${cause} ${count}`))).toEqual(
      new Set([
        "no_zone result-mismatch 2",
        "extra_key result-mismatch 2",
        "text_only structured-missing 2",
        "map result-mismatch 2",
        "split split-answer 2",
      ]),
    );
    for (const { witness, position } of recorded)
      expect(JSON.parse(read("calls.jsonl").split("\n")[position.line - 1]).result).toEqual(witness);
  });

  test("the JSON and SARIF reports say what the log covered, for the chosen tools", async () => {
    const flags = ["--tool", "healthy", "--format", "json", "--report", "sarif=covered.sarif"];
    const { log } = JSON.parse((await run(["check", "calls.jsonl", ...flags])).stdout);
    const tools = { called: ["healthy"], withErrors: [], failing: [], uncalled: [] };
    expect(log).toMatchObject({ calls: 2, results: 2, errors: 0, outdated: 0, tools });
    expect(JSON.parse(read("covered.sarif")).runs[0].properties).toEqual({ log });
  });

  test("simulate follows a recorded call's result too, but not for other arguments", async () => {
    const flags = ["--tool", "no_zone", "--client", "mcp-sdk-1", "--format", "json", "--expect", "delivered"];
    const { code, stdout } = await run(["simulate", "calls.jsonl", ...flags]);
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      outcome: "delivered",
      result: { outcome: "blocked", advice: expect.stringContaining("zone") },
    });
    expect((await run(["simulate", "calls.jsonl", ...flags, "--args", '{"query":"a"}'])).code).toBe(0);
  });

  const withoutCalls = () => read("calls.jsonl").replace(/^.*(tools\/call|"content").*\n/gm, "");

  test("with no calls, every report says so, and a baseline keeps the recorded problems", async () => {
    await run(["check", "calls.jsonl", "--baseline", "known.json", "--update-baseline"]);
    const known = read("known.json");
    write("unused.jsonl", withoutCalls());
    const reports = ["markdown", "github"].flatMap((format) => ["--report", `${format}=unused.${format}`]);
    await run(["check", "unused.jsonl", "--baseline", "known.json", "--update-baseline", ...reports]);
    expect(read("known.json")).toBe(known);
    const review = await run(["check", "unused.jsonl", "--against", "calls.jsonl"]);
    for (const text of [read("unused.markdown"), read("unused.github"), review.stdout])
      expect(text).toContain("no calls, only the list");
  });

  test("leave a log that fix does not write over, even before the first call", async () => {
    for (const text of [read("calls.jsonl"), withoutCalls()]) {
      write("copy.jsonl", text);
      const { code, stderr } = await run(["fix", "copy.jsonl", "--output", "copy.jsonl"]);
      expect([code, stderr]).toEqual([2, expect.stringMatching(/^error: [^\n]*Write to another file.\n$/)]);
      expect(read("copy.jsonl")).toBe(text);
    }
  });

  test("give no recorded text to a link or a published report", async () => {
    const reports = ["sarif", "markdown", "github"].flatMap((format) => ["--report", `${format}=${format}`]);
    const flags = ["--client", "all", "--base", "https://example.com/", "--verbose", "--format", "json"];
    const { stdout } = await run(["check", "calls.jsonl", ...flags, ...reports]);
    const links = JSON.parse(stdout).findings.map(({ link }) => link);
    links.push((await run(["link", "calls.jsonl"])).stdout.trim());
    const cases = await Promise.all(links.map((link) => decodeCase(new URL(link).hash.slice(1))));
    const published = ["sarif", "markdown", "github"].map(read);
    for (const text of published) expect(text).toContain("with its text replaced");
    const fixed = await run(["fix", "calls.jsonl"]);
    for (const text of [...published, JSON.stringify(cases), fixed.stdout])
      expect(text.replace(/https:\/\/example\.com\/#[\w.-]+/g, "")).not.toMatch(/private|4711|2031-03/);
  });
});

test("changes no byte of a 30 MB message, or of what is no message", async () => {
  const message = JSON.stringify({ jsonrpc: "2.0", method: "big", params: { text: "é\u2028".repeat(6e6) } });
  const input = Buffer.concat([Buffer.of(0xff, 0, 0x0d, 0x0a), Buffer.from(`${message}\r\nno newline`)]);
  const child = start(script("big.jsonl", ECHO));
  child.stdin.end(input);
  const [output] = await Promise.all([buffer(child.stdout), once(child, "close")]);
  expect(output.equals(input)).toBe(true);
  expect(read("big.jsonl") === `${message}\n${message}\n`).toBe(true);
});

test("passes on standard error, the exit code and signals", async () => {
  expect(await run(script("exit.jsonl", "console.error('oh'); process.exit(7)"))).toEqual({
    code: 7,
    stdout: "",
    stderr: "oh\n",
  });
  const child = start(script("exit.jsonl", "console.log('ready'); setInterval(() => {}, 1000)"));
  await once(child.stdout, "data");
  child.kill("SIGHUP");
  expect(await once(child, "close")).toEqual([null, "SIGHUP"]);
});

test("the server goes on when the log cannot be written, and no other file is damaged", async () => {
  const input = '{"jsonrpc":"2.0","method":"ping"}\n';
  const paths = ["missing/log.jsonl", write("notes.json", { a: 1 }), ...["/dev/full"].filter(existsSync)];
  for (const { code, stdout, stderr } of await Promise.all(
    paths.map((path) => run(script(path, ECHO), { input })),
  ))
    expect([code, stdout, stderr]).toEqual([
      0,
      input,
      expect.stringMatching(/^[^\n]*Nothing more is logged[^\n]*\n$/),
    ]);
  expect(JSON.parse(read("notes.json"))).toEqual({ a: 1 });
});

test("a server that ends during a call is not called healthy", async () => {
  const list = {
    jsonrpc: "2.0",
    id: 1,
    result: { tools: [{ name: "save", inputSchema: { type: "object" } }] },
  };
  const server = `process.stdin.once("data", () => console.log(${JSON.stringify(JSON.stringify(list))}))`;
  const input = [
    { jsonrpc: "2.0", id: 1, method: "tools/list" },
    { jsonrpc: "2.0", id: 2, method: "tools/call", params: { name: "save" } },
  ]
    .map((message) => `${JSON.stringify(message)}\n`)
    .join("");
  await run(["record", "--output", "ended.jsonl", "--", process.execPath, "-e", server], { input });
  const { stdout } = await run(["check", "ended.jsonl"]);
  expect(stdout).toMatch(/^Some recorded calls have no answer\..*recorded\/no-answer/ms);
});
