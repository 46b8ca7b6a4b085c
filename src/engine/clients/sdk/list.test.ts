import { expect, test } from "vitest";
import { readCatalog } from "../../catalog/read.ts";
import { analyze, simulate } from "../../run/library.ts";

const healthy = { name: "ok", inputSchema: { type: "object" } };

test.each([
  ["a null member", { annotations: null }],
  ["`required: null`", { inputSchema: { type: "object", required: null } }],
  ["an input root with no type", { inputSchema: { properties: {} } }],
  ["an output root that is an array", { outputSchema: { type: "array", items: {} } }],
])("%s takes the other tools down in the agents that parse a list as the SDK does", async (_, members) => {
  const catalog = readCatalog(JSON.stringify({ tools: [healthy, { ...healthy, name: "bad", ...members }] }));
  const call = await simulate(catalog, { tool: "ok", args: {}, client: "claude-code@2.1.233" });
  expect(call.outcome).toBe("blocked");
  const { findings } = await analyze(catalog, { clients: ["claude-code@2.1.233", "cursor"] });
  const lost = findings.filter(({ harm }) => harm === "server-lost");
  expect(lost.map(({ client, severity }) => `${client} ${severity}`).sort()).toEqual([
    "claude-code@2.1.233 error",
    "cursor error",
  ]);
});
