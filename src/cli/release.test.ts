import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { beforeAll, describe, expect, it } from "vitest";
import { ROOT, useCli } from "./testing/build.ts";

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

  it("is current in any layout, and with a default that is generated for each list", async () => {
    const listed = (id) => [tool("a", { id: { ...text, default: id } })];
    const saved = write(
      "saved.json",
      JSON.stringify(listed(crypto.randomUUID()), null, "\t").replaceAll("\n", "\r\n"),
    );
    const check = (tools) => run(["snapshot", "--check", "--output", saved, write("now.json", tools)]);
    expect(await check(listed(crypto.randomUUID()))).toMatchObject({ code: 0, stdout: "" });
    expect(await check(listed("fixed"))).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("in `a`"),
    });
    expect(read(saved)).toContain("\r\n");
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
  await check([tool("kept", { a: gone }), tool("fixed", { a: gone })], "--update-baseline");
  const { code, stdout } = await check(
    [tool("kept", { a: gone }), tool("fixed", { a: text })],
    "--client",
    "spec",
  );
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/1 stale entry.*\n +fixed \/properties\/a: source\/dangling-ref\n/),
  ]);
});
