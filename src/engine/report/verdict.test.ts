import { expect, it } from "vitest";
import { analyze, simulate } from "../../index.ts";
import { clientNames } from "../clients/ids.ts";
import { callText } from "../formats/call-text.ts";
import { checkReport, describeUnfixed } from "./check-report.ts";
import { describeOptIn } from "./usability.ts";

const STRING = { type: "string" };
const tool = (name, properties, more) => ({ name, inputSchema: { type: "object", properties }, ...more });
const branches = ["email", "phone"].map((key) => ({ properties: { [key]: STRING }, required: [key] }));
const union = { name: "find", inputSchema: { type: "object", oneOf: branches } };

async function check(tools, ...clients) {
  const { findings } = await analyze({ tools }, { clients });
  return checkReport({ findings, clients, tools });
}

it("counts each tool once, under its own worst harm", async () => {
  const { usability } = await check(
    [union, tool("a", { x: {} }), tool("b", { x: {} })],
    "claude-code@2.1.233",
  );
  expect(usability[0].reason).toBe("1 tool lost, call broken in 2 tools");
});

it.each([
  [
    "claude-code",
    tool("a", {}, { annotations: null }),
    "Nothing breaks in the newest versions. The server is unusable in Claude Code up to 2.1.348.",
    "server lost in versions up to 2.1.348",
  ],
  ["claude-desktop", union, "Some calls are reported to break in Claude Desktop.", "call may break"],
  [
    "claude-desktop",
    tool("a", { $top: STRING }),
    "The whole request may be rejected in Claude Desktop.",
    "request may be rejected",
  ],
  [
    "claude-code@2.1.233",
    tool("a", { x: { anyOf: [STRING, { type: "object" }] } }),
    "Some calls may break in Claude Code 2.1.233.",
    "call may break",
  ],
  [
    "ai-sdk-openai",
    union,
    "The whole request may be rejected in AI SDK (OpenAI).",
    "request may be rejected",
  ],
])(
  "does not say that nothing breaks in %s, where a warning says otherwise",
  async (client, given, text, reason) => {
    const { verdict, usability, causes } = await check([given], client);
    expect(verdict).toEqual({ state: "risky", text });
    expect(usability).toEqual([{ level: "risky", clients: [client], reason }]);
    expect(causes[0].message).not.toContain("only");
  },
);

it("does not say that nothing breaks, where a warning only lacks an example call", async () => {
  const outputSchema = { $schema: "http://json-schema.org/draft-07/schema#", type: "object" };
  const tools = [tool("a", {}, { outputSchema })];
  const { findings } = await analyze({ tools }, { clients: ["claude-desktop"] });
  const unshown = findings.map((finding) => ({ ...finding, witness: null, outcome: null }));
  const { verdict } = checkReport({ findings: unshown, clients: ["claude-desktop"], tools });
  expect(verdict).toEqual({ state: "risky", text: "Some calls are reported to break in Claude Desktop." });
  const lookahead = await check([tool("a", { x: { ...STRING, pattern: "^(?!x)" } })], "openai");
  expect(lookahead.verdict.text).toBe("The whole request may be rejected in OpenAI API.");
});

it("is never green for a part of a catalog", () => {
  const checked = { findings: [], clients: ["codex"], tools: [tool("a", {})], omittedTools: 2 };
  expect(checkReport(checked)).toMatchObject({
    verdict: { state: "unchecked", text: expect.stringContaining("left out 2 other tools") },
    usability: [{ level: "unknown" }],
  });
});

it("says which clients no fix makes usable", async () => {
  const tools = [tool("a", { x: { type: "array" }, "y z": STRING })];
  const report = await check(tools, "anthropic", "openai");
  expect(describeUnfixed(report)).toBe(
    "No fix was found for what makes the server unusable in Anthropic API.",
  );
  expect(describeUnfixed(await check(tools, "openai"))).toBe("");
  const misnamed = [tool("a.b", { x: { type: "array" } }), { name: "c.d", inputSchema: { type: "object" } }];
  for (const each of misnamed) expect(describeUnfixed(await check([each], "openai"))).toContain("OpenAI API");
});

const dangling = tool("a", { x: { $ref: "#/$defs/X" } });

it("does not let an error in one tool hide a risk to all", async () => {
  const { usability } = await check([dangling, union], "codex");
  expect(usability[0].reason).toBe("call broken in 1 tool; request may be rejected");
});

it("puts a server that is lost in several clients before a call that is broken in all", async () => {
  const first = async (...clients) => (await check([dangling, union], ...clients)).causes[0].id;
  expect(await first("anthropic", "openai")).toBe("root-union");
  expect(await first("anthropic", "gemini-cli")).toBe("dangling-ref");
});

it("names a limit on the whole catalog in the headline", async () => {
  const tools = Array.from({ length: 129 }, (_, index) => tool(`t${index}`, { x: STRING }));
  const { verdict, causes } = await check(tools, "cline", "codex");
  expect([verdict.text, causes[0].id]).toEqual([
    "The whole request may be rejected in Cline (OpenAI).",
    "large-catalog",
  ]);
});

it("puts the warning that the headline names before those that it leaves out", async () => {
  const lookahead = tool("a", { x: { ...STRING, pattern: "^(?!x)" } });
  const { findings } = await analyze({ tools: [lookahead] }, { clients: ["openai"] });
  const desktop = await analyze({ tools: [union] }, { clients: ["claude-desktop"] });
  const unshown = findings.map((finding) => ({ ...finding, outcome: "delivered" }));
  const { verdict, causes } = checkReport({
    findings: [...unshown, ...desktop.findings],
    clients: ["openai", "claude-desktop"],
    tools: [lookahead, union],
  });
  expect(verdict.text).toBe("Some calls are reported to break in Claude Desktop.");
  expect(causes.map(({ harm }) => harm)).toEqual(["call-broken", "request-refused"]);
});

it("says at every level that Qwen Code was not recorded with its defaults", async () => {
  const rows = await Promise.all([tool("a", { x: STRING }), union].map((each) => check([each], "qwen-code")));
  expect(rows.flatMap(({ usability }) => usability)).toMatchObject([
    { level: "usable", reason: expect.stringMatching(/^recorded only with alwaysLoadTools/) },
    { level: "unusable", reason: expect.stringMatching(/^request rejected; recorded only with/) },
  ]);
});

it("names the real arguments that Claude Desktop removes from a root union", async () => {
  const { findings } = await check([union], "claude-desktop");
  const removed = findings.filter(({ rule }) => rule === "claude-desktop/unknown-args-stripped");
  expect(removed.map(({ witness }) => Object.keys(witness))).toEqual([["email"], ["phone"]]);
});

it("says that a result whose answer is lost also breaks the output schema", async () => {
  const tools = [tool("a", {}, { outputSchema: { type: "object", required: ["id"] } })];
  const returned = { content: [{ type: "text", text: "Sold" }], structuredContent: {} };
  const { result } = await simulate({ tools }, { tool: "a", result: returned, client: "claude-code" });
  expect(result).toMatchObject({
    outcome: "altered",
    message: expect.stringContaining("output schema also rejects"),
  });
});

it("names the versions of a problem that was fixed before the modelled one", async () => {
  const { causes } = await check([tool("a", { x: { ...STRING, default: null } })], "claude-desktop");
  expect(causes.map(({ message }) => message).join()).toContain("in Claude Desktop before 2.2553");
});

it("says when a client is known only from reports", async () => {
  const tools = [tool("a", { x: STRING })];
  const { verdict, usability } = await check(tools, "claude-desktop");
  expect([verdict.text, usability[0].reason]).toEqual([
    "No report says that this breaks.",
    "known only from users' reports",
  ]);
  const call = await simulate({ tools }, { tool: "a", args: { x: "a" }, client: "claude-desktop" });
  expect(callText(call, false, false)).toMatch(/^delivered \(assumed/);
});

it.each([
  [{ x: { ...STRING, enum: ["m²"] } }, "partly"],
  [{ x: { ...STRING, enum: ["m²", "m2"] } }, "usable"],
  [{ x: { ...STRING, anyOf: [{ const: "m²" }, { const: "m2" }] } }, "usable"],
])("takes a normalised value that the schema accepts too as harmless: %j", async (properties, level) => {
  expect((await check([tool("a", properties)], "claude-code")).usability[0].level).toBe(level);
});

it("does not call the type-hint model a mode of an API", () => {
  expect(describeOptIn([{ level: "usable", reason: "", clients: ["gemini", "type-hint"] }])).toMatch(
    /with Gemini API \(parameters\)\. Type-hint model is no product/,
  );
});

it("names a product's default client as such, if a row has another of its clients", () => {
  expect(clientNames(["opencode"])).toEqual(["opencode"]);
  expect(clientNames(["opencode"], ["opencode", "opencode-google"])).toEqual(["opencode (default)"]);
});
