import { expect, it } from "vitest";
import { analyze } from "../../index.ts";
import { CAUSES } from "../causes/index.ts";
import { groupCauses } from "./causes.ts";
import { checkReport } from "./check-report.ts";

const tool = (name, properties) => ({ name, inputSchema: { type: "object", properties } });
const union = {
  description: "Where.",
  oneOf: ["a", "b"].map((key) => ({
    type: "object",
    properties: { [key]: { type: "string" } },
    required: [key],
  })),
};
const findingsOf = async (tools, options) => (await analyze({ tools }, options)).findings;

it("files what a lost type does to each client under the converter's problem, once", async () => {
  const findings = await findingsOf([tool("a", { at: union }), tool("b", { at: union })], {
    converter: "opaque",
    clients: ["claude-code@2.1.233"],
  });
  const causes = groupCauses(findings);
  const [first] = causes;
  expect(first).toMatchObject({ id: "type-lost", severity: "error", harm: "call-broken" });
  expect(first.locations).toHaveLength(2);
  expect(findings[first.lead].rule).toBe("conversion/type-lost");
  expect(findings[first.effects[0]].rule).toBe("claude-code/typeless-stringified");
  expect(findings[first.proof].outcome).toBe("altered");
  expect(causes.map(({ id }) => id)).not.toContain("untyped");
  expect(causes.flatMap((cause) => cause.findings).sort((a, b) => a - b)).toEqual([...findings.keys()]);
});

it("keeps a type that the source lacks apart from one that the converter loses", async () => {
  const findings = await findingsOf([tool("a", { at: union, any: {} })], {
    converter: "opaque",
    clients: ["claude-code@2.1.233"],
  });
  const places = groupCauses(findings)
    .filter(({ severity }) => severity === "error")
    .map(({ id, lead }) => [id, findings[lead].pointer]);
  expect(Object.fromEntries(places)).toEqual({ "type-lost": "/properties/at", untyped: "/properties/any" });
});

it("orders causes by harm, and says who can use the server", async () => {
  const clients = ["spec", "claude-code@2.1.233", "openai"];
  const findings = await findingsOf([tool("a", { any: {} }), tool("b", { list: { type: "array" } })], {
    clients,
  });
  expect(groupCauses(findings, clients).map(({ message }) => message)).toEqual([
    "An array does not say what its items are, in `b`: request rejected only in OpenAI API.",
    "A value has no `type`, in `a`: call broken only in Claude Code 2.1.233.",
  ]);
  const { usability, verdict } = checkReport({ findings, clients, tools: [] });
  expect(usability.map(({ level, clients }) => [level, ...clients])).toEqual([
    ["unusable", "openai"],
    ["partly", "claude-code@2.1.233"],
    ["usable", "spec"],
  ]);
  expect(verdict.text).toBe(
    "The server is unusable in OpenAI API, and some tools break in Claude Code 2.1.233.",
  );
});

it("has no cause that explains itself, however indirectly", () => {
  const reached = (id, seen = new Set()) => {
    for (const next of CAUSES[id].explains ?? []) if (!seen.has(next)) reached(next, seen.add(next));
    return seen;
  };
  expect(Object.keys(CAUSES).filter((id) => reached(id).has(id))).toEqual([]);
});

it("keeps a coercion that ordinary calls meet apart from one that needs a needless null", async () => {
  const orNull = { anyOf: [{ type: "string" }, { type: "null" }] };
  const findings = await findingsOf(
    [tool("a", { clears: orNull, unset: { ...orNull, default: null }, preset: { ...orNull, default: "a" } })],
    {
      clients: ["vscode"],
    },
  );
  const causes = groupCauses(findings).filter(({ severity }) => severity !== "info");
  expect(causes.map(({ id, severity, lead }) => [id, severity, findings[lead].pointer])).toEqual([
    ["nullable-union", "warning", "/properties/unset"],
    ["scalar-union", "warning", "/properties/clears"],
  ]);
  expect(causes[0].locations.map((index) => findings[index].pointer)).toContain("/properties/preset");
});

it("puts what breaks every client before a worse loss in one, and counts warnings apart from errors", async () => {
  const [base] = await findingsOf([tool("a", { list: { type: "array" } })], { clients: ["openai"] });
  const everywhere = { ...base, cause: "dangling-ref", harm: "call-broken", client: null };
  const mild = ["b", "c"].map((name) => ({ ...everywhere, tool: name, severity: "warning" }));
  expect(groupCauses([base, everywhere, ...mild]).map(({ message }) => message)).toEqual([
    "A `$ref` has no target, in `a`: call broken in every client. It is only a warning in 2 more tools.",
    "An array does not say what its items are, in `a`: request rejected in OpenAI API.",
  ]);
  expect(groupCauses(mild)[0].message).toBe("A `$ref` has no target, in 2 tools: call may break.");
});

it("names the MCP specification as something that is violated, and not as a client", async () => {
  const tools = [{ name: "a", inputSchema: { properties: {} } }];
  const findings = await findingsOf(tools, { clients: ["spec"] });
  const { verdict, conformance, causes } = checkReport({ findings, clients: ["spec"], tools });
  expect(verdict.text).toBe("Some tools violate the MCP specification.");
  expect(conformance.text).toBe("violated by 1 tool");
  expect(causes[0].message).toMatch(/: violates the MCP specification\.$/);
});
