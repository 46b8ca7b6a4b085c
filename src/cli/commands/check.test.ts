import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { analyze, readCatalog } from "../../index.ts";
import { EXAMPLE, useCli } from "../testing/build.ts";
import { dangling, healthy, tool } from "../testing/inputs.ts";

const { json, run, write } = useCli();

it("an opt-in mode fails a check of all clients only if it is named, or the file is written for it", async () => {
  const plain = write("plain.json", { tools: [healthy] });
  const all = await run(["check", plain, "--client", "all", "--format", "json"]);
  const { usability, optIn } = JSON.parse(all.stdout);
  expect([all.code, usability.map(({ level }) => level)]).toEqual([0, ["usable", "usable", "usable"]]);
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

it("places a finding about a whole tool at the member that has to change", async () => {
  const outputSchema = { $schema: "http://json-schema.org/draft-07/schema#", type: "object" };
  const tools = [
    { ...healthy, name: "a", outputSchema },
    { ...healthy, name: "b", execution: { taskSupport: "required" } },
  ];
  const text = JSON.stringify({ tools });
  const { findings } = await json("check", write("members.json", text));
  const at = (cause) => text.slice(findings.find((each) => each.cause === cause).position.column - 1);
  expect(at("dialect")).toMatch(/^"outputSchema"/);
  expect(at("task-required")).toMatch(/^"execution"/);
});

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
    (await run(["check", write("a.json", [healthy]), "--client", "spec"], { env })).stdout.includes("\u001b");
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
  expect([code, new Set(JSON.parse(stdout).findings.map(({ tool }) => tool))]).toEqual([1, new Set(["new"])]);
  expect((await run(["check", EXAMPLE, "--baseline", "a.json", "--update-baseline"])).stderr).toMatch(
    /not overwritten/,
  );
});

it("reviews a change against an earlier catalog", async () => {
  write("old.json", [dangling("fixed"), dangling("same"), healthy]);
  write("new.json", [
    tool("healthy", { q: { type: "string" } }, { required: ["q"] }),
    tool("fixed", { a: { type: "string" } }),
    dangling("same"),
  ]);
  const { findings, review } = await json("check", "new.json", "--against", "old.json", "--client", "spec");
  expect(findings).toContainEqual(
    expect.objectContaining({ rule: "review/call-broken", tool: "healthy", witness: {} }),
  );
  expect(findings.map(({ tool }) => tool)).not.toContain("same");
  expect(review.fixed).toContainEqual(
    expect.objectContaining({ rule: "source/dangling-ref", tool: "fixed" }),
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

it("names the snapshot in an annotation that has no file of its own", async () => {
  const annotationOf = async (...flags) => {
    const args = ["check", "-", "--format", "github", "--client", "spec", ...flags];
    return (await run(args, { input: JSON.stringify([dangling("a")]) })).stdout.match(
      /^::error \S*?title=/m,
    )[0];
  };
  const snapshot = write("saved/tools.json", [healthy]);
  const named = "::error file=saved/tools.json,title=";
  expect(await annotationOf()).toBe("::error title=");
  expect(await annotationOf("--against", snapshot)).toBe(named);
  expect(await annotationOf("--settings", write("saved/settings.json", { snapshot: "tools.json" }))).toBe(
    named,
  );
});
