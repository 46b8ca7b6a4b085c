import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer as Server1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpServer as Server2 } from "@modelcontextprotocol/server";
import { expect, test } from "vitest";
import * as z from "zod";
import * as z3 from "zod/v3";
import { readCatalog } from "../catalog/read.ts";
import { shareable } from "../findings/reproduction.ts";
import { observeServer } from "../hosts/observed/observe.ts";
import { validatorsOf } from "../hosts/observed/validators.ts";
import { isFromLog } from "../pipeline/steps.ts";
import { checkServer, simulate } from "./library.ts";
import {
  answer,
  BOOK,
  both,
  call,
  failed,
  findingsIn,
  logOf,
  logWith,
  object,
  pointersOf,
  STRING,
  tool,
  withInput,
} from "./testing/logs.ts";

test.each([
  ["1.x", Server1],
  ["2.x", Server2],
])("a call that fits the schema, but that SDK %s rejected, is a private warning", async (_, Server) => {
  const server = new Server({ name: "test", version: "1" });
  const steps = z.int().refine((n) => n < 5, { error: ({ input }) => `${input} is too far` });
  server.registerTool("move", { inputSchema: z.object({ steps }) }, () => ({ content: [] }));
  const args = { steps: 731 };
  const { text } = await validatorsOf(server).validateCall({ tool: "move", args });
  const asError = { id: 2, error: { code: -32602, message: text } };
  const findings = await findingsIn(logOf([call(1, args), failed(1, text), call(2, args), asError]));
  expect(findings).toMatchObject([
    { rule: "recorded/hidden-rule", severity: "warning", pointer: "/properties/steps", witness: args },
  ]);
  expect(findings[0]).toMatchObject({ message: expect.stringContaining("731 is"), recorded: { count: 2 } });
  expect(JSON.stringify(shareable(findings[0]))).not.toContain("731");
});

test.each([
  [{}, "recorded/hidden-rule", "published with no parameters"],
  [{ to: { type: "number" } }, "recorded/invalid-argument", "must be a number"],
  [{ to: { type: "string", format: "uri" } }, "recorded/invalid-argument", "Not that"],
])("a rejection is one finding, of a hidden rule only if %j does not show it", async (shape, rule, words) => {
  const text = "Input validation error: Invalid arguments for tool move: Not that at to";
  const log = withInput(logOf([call(1, { to: "a" }), failed(1, text)]), object(shape));
  expect(await findingsIn(log)).toMatchObject([{ rule, message: expect.stringContaining(words) }]);
});

test.each([
  ["1.x", Server1],
  ["2.x", Server2],
])("an error that SDK %s sent for a result is a finding at each field that it names", async (_, Server) => {
  const server = new Server({ name: "test", version: "1" });
  const rows = z.array(z.object({ id: z.int() })).nullable();
  const outputSchema = z.object({ rows, state: z.enum(["in", "out"]), by: z.record(z.string(), z.int()) });
  server.registerTool("move", { outputSchema }, () => ({ content: [] }));
  const result = both({ rows: [{ id: null }, { id: null }], state: "lost", by: { Ann: "x" } });
  const text = await validatorsOf(server).validateResult({ tool: "move", result });
  const findings = await findingsIn(
    logWith([{ outputSchema: z.toJSONSchema(outputSchema) }, failed(1, text).result]),
  );
  expect(pointersOf(findings)).toEqual([
    "/properties/by/additionalProperties",
    "/properties/rows/anyOf/0/items/properties/id",
    "/properties/state",
  ]);
  const shared = JSON.stringify(findings.map(shareable));
  expect(shared).toContain("fails `state` in the output schema");
  expect(shared).not.toContain("Ann");
});

test("an early SDK's list of issues gives a finding at each field", async () => {
  const { error } = z.object({ title: z.string(), pages: z.int() }).safeParse({});
  const text = `Output validation error: Invalid structured content for tool move: ${error.message}`;
  const findings = await findingsIn(logWith([{ outputSchema: BOOK }, failed(1, text).result]));
  expect(pointersOf(findings)).toEqual(["/properties/pages", "/properties/title"]);
});

test.each([
  ["The shelf.", "warning"],
  ["The shelf, with its floor first.", "info"],
])("a hidden rule beside the description %j is a %s", async (description, severity) => {
  const text = "Invalid arguments for tool move: B7 names no floor at to.shelf";
  const schema = object({ to: object({ shelf: { ...STRING, description } }) });
  const findings = await findingsIn(
    withInput(logOf([call(1, { to: { shelf: "B7" } }), failed(1, text)]), schema),
  );
  expect(findings).toMatchObject([{ severity, pointer: "/properties/to/properties/shelf" }]);
  expect(findings[0].advice.includes("state it")).toBe(severity === "warning");
});

const quoting = ({ guest }) => `must be after from for ${guest}`;

test.each([
  ["the root", "tool", quoting, "to must be after from for …"],
  ["the root", "to", quoting, "to must be after from for …"],
  ["an object", "tool", () => undefined, "to must be after from"],
  ["an object", "stay", quoting, "to must be after from for …"],
  ["an object", "to", quoting, "to must be after from for …"],
  ["an object", "to", () => undefined, "Later than from."],
])(
  "a refinement of %s, described at `%s`, is cleared in a log and from the inside (%#)",
  async (on, at, say, rule) => {
    const warningsWith = async (texts) => {
      const refined = (schema, path, stayOf) =>
        schema.superRefine((value, context) =>
          context.addIssue({ code: "custom", path, message: say(stayOf(value)) }),
        );
      const described = (schema, name) => (texts[name] ? schema.describe(texts[name]) : schema);
      const stay = z.object({ from: z.int(), to: described(z.int(), "to"), guest: z.string() });
      const inputSchema =
        on === "the root"
          ? refined(z.object({ stay }), ["stay", "to"], (value) => value.stay)
          : z.object({
              stay: described(
                refined(stay, ["to"], (value) => value),
                "stay",
              ),
            });
      const server = new Server2({ name: "test", version: "1" });
      server.registerTool("move", { description: texts.tool, inputSchema }, () => ({ content: [] }));
      const args = { stay: { from: 8, to: 7, guest: "Ann Quux" } };
      const { text } = await validatorsOf(server).validateCall({ tool: "move", args });
      const log = logOf([call(1, args), failed(1, text)]).replace(
        JSON.stringify(tool),
        JSON.stringify((await observeServer(server)).listed[0]),
      );
      const findings = [...(await findingsIn(log)), ...(await checkServer(server)).findings];
      return findings
        .filter(({ cause, severity }) => cause === "hidden-rule" && severity !== "info")
        .map(({ rule }) => rule);
    };
    expect(await warningsWith({})).toEqual(["recorded/hidden-rule", "zod/hidden-rule"]);
    expect(await warningsWith({ [at]: rule })).toEqual([]);
  },
);

test.each([
  [{ content: [{ type: "text", text: { name: "Ann" } }] }, "at content[0]."],
  [{ content: [{ type: "image", mimeType: "image/png", data: "data:image/png;base64,AA==" }] }, "content[0]"],
  [{ content: "Ann" }, "at content."],
])("the error that each SDK sends for the malformed result %j is a finding", async (result, where) => {
  for (const Server of [Server1, Server2]) {
    const server = new Server({ name: "test", version: "1" });
    server.registerTool("move", {}, () => result);
    const [near, far] = InMemoryTransport.createLinkedPair();
    await server.connect(far);
    const answered = new Promise((resolve) => Object.assign(near, { onmessage: resolve }));
    await near.send({ jsonrpc: "2.0", ...call(1) });
    const log = logOf([call(1), await answered]);
    const findings = await findingsIn(log);
    expect(findings).toMatchObject([
      { rule: "recorded/result-malformed", severity: "error", message: expect.stringContaining(where) },
    ]);
    expect(isFromLog(await simulate(readCatalog(log), { tool: "move", args: {} }))).toBe(true);
    await server.close();
  }
});

test.each([z, z3])("the advice on a time that zod rejects says what it takes (%#)", async (zod) => {
  const errorFor = (at, options) => {
    const server = new Server1({ name: "test", version: "1" });
    server.registerTool("move", { outputSchema: { at: zod.string().datetime(options) } }, () => ({
      content: [],
    }));
    return validatorsOf(server).validateResult({ tool: "move", result: both({ at }) });
  };
  const local = "2031-05-06T07:08:09+01:00";
  const findings = await findingsIn(logOf([call(1), failed(1, await errorFor(local))]));
  expect(findings).toMatchObject([{ advice: expect.stringContaining("{ offset: true }") }]);
  expect(await errorFor(local, { offset: true })).toBeNull();
  expect(await errorFor(new Date(local).toISOString())).toBeNull();
});

test("calls with no answer, or an empty one, are one private warning", async () => {
  const log = logOf([call(1), answer(1, []), call(2, { steps: 731 }), call(3), { id: 3 }]);
  const findings = await findingsIn(log);
  expect(findings).toMatchObject([
    { rule: "recorded/no-answer", severity: "warning", witness: { steps: 731 }, recorded: { count: 2 } },
  ]);
  expect(JSON.stringify(shareable(findings[0]))).not.toContain("731");
});

test("an answer that is cut off in the log is not held against the server", async () => {
  const log = logOf([call(1), answer(1, [])]).slice(0, -20);
  expect(await findingsIn(log)).toMatchObject([{ rule: "recorded/cut-message" }]);
});
