import { expect, test } from "vitest";
import { readCatalog } from "../catalog/read.ts";
import { explain, simulate } from "./library.ts";
import { failed, object, tool } from "./testing/logs.ts";

/** A log of the tools `a`, `b` and `c`, which have the same schemas. Each exchange is a tool, a call and a result. */
function catalogOf(...exchanges) {
  const outputSchema = object({ id: { type: "integer" } }, { additionalProperties: false });
  const tools = ["a", "b", "c"].map((name) => ({ ...tool, name, outputSchema }));
  const messages = exchanges.flatMap(([name, args, result], index) => [
    { id: index + 1, method: "tools/call", params: { name, arguments: args } },
    { id: index + 1, result },
  ]);
  return readCatalog(
    [{ id: 0, result: { tools } }, ...messages]
      .map((each) => JSON.stringify({ jsonrpc: "2.0", ...each }))
      .join("\n"),
  );
}
const returning = (structuredContent) => ({ content: [], structuredContent });
const MISMATCH = "MCP error -32602: Structured content does not match the tool's output schema:";
const TOO_FAR = "Input validation error: Invalid arguments for tool b: 731 is too far at steps";

test.each([
  ["data must NOT have additional properties", "c", 5],
  ["data/id must be integer", "b", 3],
])("explain puts first the tool whose recorded result gives `%s`", async (clause, tool, line) => {
  const catalog = catalogOf(["b", {}, returning({ id: "x" })], ["c", {}, returning({ id: 1, extra: 1 })]);
  const { culprits, verdict } = await explain(catalog, { error: `${MISMATCH} ${clause}` });
  expect(culprits).toHaveLength(3);
  expect(culprits[0].finding.tool).toBe(tool);
  expect(verdict).toContain(`The log shows it on line ${line}.`);
});

test("explain finds in a log what no catalog shows, and quotes none of it", async () => {
  const malformed = { content: [{ type: "text" }], structuredContent: { id: 1 } };
  const catalog = catalogOf(["b", { steps: 731 }, failed(0, TOO_FAR).result], ["c", {}, malformed]);
  const [hidden] = (await explain(catalog, { error: TOO_FAR.replace("731", "9") })).culprits;
  expect(hidden).toMatchObject({ finding: { rule: "recorded/hidden-rule" }, responsible: "server" });
  expect(hidden.finding.message).not.toContain("731");
  const { result } = await simulate(catalog, { tool: "c", client: "mcp-sdk-1", result: malformed });
  const { culprits } = await explain(catalog, { error: result.thrown });
  expect(culprits).toMatchObject([{ finding: { tool: "c", cause: "malformed-result" } }]);
});

test("a simulated call is rejected only if the log shows that for the same tool and arguments", async () => {
  const catalog = catalogOf(["b", { steps: 731 }, failed(0, TOO_FAR).result]);
  const send = (tool, steps, more) => simulate(catalog, { tool, args: { steps }, ...more });
  expect(await send("b", 731)).toMatchObject({
    outcome: "rejected",
    received: null,
    rejection: { text: TOO_FAR },
  });
  for (const other of [send("b", 1), send("a", 731), send("b", 731, { converter: "faithful" })])
    expect((await other).outcome).toBe("delivered");
});
