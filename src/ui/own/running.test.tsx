import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeCase } from "../../case/codec.ts";
import { CONVERTER_STARTERS, SERVER_STARTERS } from "../../sandbox/starters.ts";
import { openPlayground, type Playground, screen } from "../testing/playground.ts";

async function run(app: Playground, code: string, slot = "Converter A") {
  await app.user.click(screen.getByTestId("own-code"));
  await app.click(slot);
  await app.replaceText("own-code-pane", code);
  await app.click("Run");
}

test("a shared review of own code against a built-in converter shows what its sender saw", async () => {
  const app = await openPlayground();
  await run(app, CONVERTER_STARTERS.opaque);
  await app.expectSelected("Converter", "own");
  await app.view("Review");
  await app.select("From", "own");
  await app.select("To", "faithful");
  const other = await openPlayground(await app.share("Copy link to this review"));
  await other.click("Run");
  await other.expectText("review-fixed", "add_comment");
  await other.expectSelected("To", "faithful");
});

test("a root union shows the empty schema that SDK 1.x publishes, with a finding", async () => {
  const app = await openPlayground();
  const code = `import { z } from "zod";
export const gate = z.discriminatedUnion("op", [
  z.object({ op: z.literal("open"), minutes: z.number() }),
  z.object({ op: z.literal("lock") }),
]);`;
  await run(app, code, "zod schema");
  await app.expectTools(["gate"]);
  await app.view("Schema");
  await app.expectText("diff-after", '"properties": {}');
  expect(screen.getByTestId("diff-after")).not.toHaveTextContent("minutes");
  expect(await app.finding("conversion/root-emptied")).toHaveTextContent("gate");
  await app.select("SDK", "2");
  await app.view("Schema");
  await app.expectText("schema-diff", "The two schemas are identical");
  await app.expectText(await app.find(".editor", "schema-diff"), "minutes");
});

test("an example of the SDK, pasted outside any field, waits for Run and then gives its tools", async () => {
  const app = await openPlayground();
  const examples = "node_modules/@modelcontextprotocol/sdk/dist/esm/examples/server";
  await app.paste(readFileSync(`${examples}/jsonResponseStreamableHttp.js`, "utf8"));
  await app.expectNoVerdict("has not run yet");
  await app.click("Run");
  await app.expectTools(["greet", "multi-greet"]);
  await app.expectOutcome("delivered");
});

test("a server pasted over the catalog is recognised too", async () => {
  const app = await openPlayground();
  await app.view("Catalog");
  await app.replaceText("catalog-editor", SERVER_STARTERS[0].code);
  await app.click("Run");
  await app.expectTools(["create_note"]);
});

test("the choice of zod changes the verdict, and a link keeps it", async () => {
  const app = await openPlayground();
  const code = `import { Plot } from "./plot.js";
server.registerTool("sow", { inputSchema: { at: z.coerce.date() } }, sow);
server.registerTool("dig", { inputSchema: { plot: Plot } }, dig);`;
  await run(app, code, "zod schema");
  await app.expectOutcome("blocked");
  const unchecked = await screen.findByRole("list", { name: "What is not checked" });
  await app.expectText(unchecked, "Line 3: dig is left out");
  await app.select("zod", "3");
  // The handler gets a date in place of the text.
  await app.expectOutcome("altered");

  const other = await openPlayground(await app.share("Copy link to this tool"));
  await other.expectSelected("zod", "3");
  await other.click("Run");
  await other.expectOutcome("altered");
});

test("an example sets aside another tool's failure of the list", async () => {
  const app = await openPlayground();
  await app.paste(`import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
const server = new McpServer({ name: "s", version: "1" });
server.registerTool("sow", { inputSchema: { at: z.date() } }, sow);
server.registerTool("dig", { inputSchema: z.union([z.object({ a: z.string() }), z.object({ b: z.string() })]) }, dig);
server.registerTool("rest", { description: "Rests.", inputSchema: {} }, rest);`);
  await app.click("Run");
  await app.expectOutcome("blocked");
  await screen.findAllByText("Fine by itself, but the whole server fails in every client.");
  const showExample = async (cause) => {
    await app.summary();
    await app.user.click(await app.find(`[data-cause=${cause}] [data-testid=show-example]`));
  };
  await showExample("root-emptied");
  await app.expectOutcome("rejected", "no parameters");
  await app.expectText("set-aside", "1 other problem");
  await app.click("All clients");
  await app.expectText(await app.find(".all-clients"), /Claude Code [\d.]+\s*rejected/i);
  await app.click("Show the tool as it is");
  await app.expectOutcome("blocked", "so no client sees this one. sow makes tools/list fail");
  await screen.findByText("The server lists no tools");
  await showExample("unpublishable");
  await app.expectOutcome("blocked", "z.date()");
});

test("errors point at their line, and another import is rejected", async () => {
  const app = await openPlayground();
  await run(app, 'import { z } from "zod";\n\nexport default (schema: unknown) => z.string(;');
  await app.expectText("error", "Line 3");
  await run(app, 'const a = 1;\nthrow new Error("boom");\nexport default () => a;');
  await app.expectText("error", /Line 2.*boom/);
  await run(app, 'import pad from "left-pad";\nexport default () => pad();');
  await app.expectText("error", "left-pad");
});

test("a pasted server's bug report holds one registration, and the menu says so", async () => {
  const key = "tok-9fQ8e7d6Cx5b4aZ3210";
  const app = await openPlayground();
  await app.paste(`import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
const KEY = "${key}";
const server = new McpServer({ name: "s", version: "1" });
server.registerTool("prune", { inputSchema: { depth: z.number() } }, async () => send("${key}"));
server.registerTool("unrelated", {}, async () => send(KEY));`);
  await app.click("Run");
  await app.expectOutcome("delivered");
  const report = await app.share(/Copy bug report.*this tool's registration/);
  const linked = await Promise.all(report.match(/#v1\.[\w-]+/g).map(decodeCase));
  expect(report).toContain('server.registerTool("prune", { inputSchema: { depth: z.number() } }');
  expect(report + JSON.stringify(linked)).not.toMatch(/9fQ8e7|unrelated/);
});
