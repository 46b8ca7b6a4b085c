import { expect, test } from "vitest";
import { BLANK_CASE } from "../../case/case.ts";
import { encodeCase } from "../../case/codec.ts";
import { runningVersions } from "../../case/versions.ts";
import { openPlayground, screen, toolOf, within } from "../testing/playground.ts";

test("a lost type is one cause, with its effects beneath it", async () => {
  const app = await openPlayground();
  const first = await app.find("[data-cause]", await app.summary());
  // The story's own version is checked here too, as on its tool's screen.
  await app.expectText("client-table", /2\.1\.190–\d+ for this example.*call broken in \d tools/);
  expect(first).toHaveAttribute("data-cause", "type-lost");
  await app.button(/^\d+ effects$/, first);
  await app.click("Try faithful", first);
  await app.expectText("catalog-summary", "Some calls are reported to break in Claude Desktop.");
});

test("a usable client shows its caveat", async () => {
  const app = await openPlayground();
  await app.open([toolOf("count_jars", { shelf: { type: "string" } })]);
  await app.summary();
  await app.click("Choose clients");
  await app.expectText("client-table", /Qwen Code \(OpenAI\) Usablerecorded only with alwaysLoadTools/);
});

test("an example call opens in the Call pane, and its finding is shared as a minimal case", async () => {
  const app = await openPlayground();
  await app.select("Converter", "loose-object");
  const row = await app.item("highlight", await app.finding("conversion/valid-call-rejected"));
  const link = await app.copied(() => app.click("Share this finding", row));
  await app.click("Show call", row);
  await app.expectOutcome("rejected", "highlight");
  await app.expectText("step-2", '"highlight": null');

  expect(link.length).toBeLessThan(1000);
  const other = await openPlayground(link);
  await other.expectOutcome("rejected", "highlight");
  await other.expectText("schema-diff", "highlight");
  expect(screen.getByTestId("schema-diff")).not.toHaveTextContent("size");
});

test("a tool opens on its example call, unless the user chose another client", async () => {
  const app = await openPlayground();
  await app.open([toolOf("count_jars", {}), toolOf("label_jars", { labels: { type: "array" } })]);
  await app.summary();
  await app.tool("label_jars");
  await app.expectOutcome("blocked");
  await app.select("Client", "spec");
  await app.tool("count_jars");
  await app.tool("label_jars");
  await app.expectSelected("Client", "spec");
  await app.expectOutcome("delivered");
});

const rowOf = (name: string | RegExp) =>
  within(screen.getByTestId("client-table")).getByRole("rowheader", { name }).closest("tr");

test("the table has each product once, and clients are chosen in it", async () => {
  const strict = '[data-rules*="openai-strict/"]';
  const app = await openPlayground();
  await app.open([toolOf("count_jars", {}), toolOf("label_jars", { labels: { type: "array" } })]);
  expect((await app.summary()).querySelector(strict)).toBeNull();
  expect(rowOf(/^VS Code/)).toHaveTextContent(/Unusable.*request rejected.*array/);
  expect(rowOf("Claude Code")).toHaveAttribute("data-tone", "ok");
  expect(rowOf(/^Claude Desktop.*reports/)).toHaveAttribute("data-tone", "neutral");
  expect(app.tools()[0].querySelector(".status")).toHaveAccessibleName(/whole server fails in .*VS Code/);
  await app.expectText("client-table", /Not chosen, but with errors: \w/);

  await app.click("Choose clients");
  await app.toggle("OpenAI API (strict)");
  expect(await app.find(strict)).toBeVisible();
  await app.menu("Examples", "in the source");
  await screen.findByRole("heading", { name: "broken-source.json" });
  await app.summary();
  await app.click("Choose clients");
  expect(screen.getByLabelText("OpenAI API (strict)")).toBeChecked();
  await app.click("Default clients");
  expect(screen.getByLabelText("OpenAI API (strict)")).not.toBeChecked();
});

test("the table is worst first, also across a product's variants, and names the cause in the most tools", async () => {
  const wordy = { note: { type: "string", description: "Long. ".repeat(1000) } };
  const app = await openPlayground();
  await app.open([
    toolOf("weigh", { jar: { description: "Any." } }),
    ...["a", "b", "c"].map((name) => toolOf(name, wordy)),
    toolOf("label", { labels: { type: ["array", "null"] } }),
  ]);
  await app.summary();
  const rows = screen.getByTestId("client-table").querySelectorAll("[data-level]");
  expect([...rows].map((row) => row.dataset.level).join(" ")).toMatch(/^(unusable )+(risky )+(usable ?)+$/);
  expect(rowOf("Codex")).toHaveTextContent("A schema is larger than a client takes");
});

test("neither a tool's client, nor an example, nor Back changes the choice", async () => {
  const app = await openPlayground();
  await app.load([toolOf("label_jars", { labels: { $ref: "#/$defs/Missing" }, shelf: {} })]);
  await app.select("Client", "claude-code@2.1.245");
  await app.view("Tree");
  const summary = await app.summary();
  expect(summary).not.toHaveTextContent("Claude Code 2.1.245");
  await app.click("Choose clients");
  await app.toggle("MCP specification");
  await app.click("Show example", await app.find("[data-cause=dangling-ref]", await app.summary()));
  await app.expectOutcome("delivered", "#/$defs/Missing");
  expect(screen.getByRole("region", { name: "Verdict" })).toHaveAttribute("data-tone", "error");
  history.go(-2);
  await app.expectSelected("Client", "claude-code@2.1.245");
  await app.summary();
  expect(screen.getByTestId("client-table")).not.toHaveTextContent("MCP specification");
});

test("an example sets the other problems aside, also in a link, until the user asks for them", async () => {
  const app = await openPlayground();
  await app.open([
    toolOf("count_jars", { jars: { type: "array" } }),
    toolOf("label_jars", { labels: { type: "array" }, shelves: { type: "array" } }),
  ]);
  const card = await app.finding("openai/array-without-items");
  await app.click("Show call", await app.item("/properties/shelves", card));
  await app.expectOutcome("blocked", "shelves");
  await app.expectText("set-aside", "with 2 other problems set aside");

  const other = await openPlayground(await app.share("Copy link to this tool"));
  await other.expectOutcome("blocked", "shelves");
  await other.click("Show the tool as it is");
  await other.expectOutcome("blocked", "labels");
  expect(screen.queryByTestId("set-aside")).toBeNull();
});

test("a file is checked for the client whose format it has, and the table says so", async () => {
  const parameters = { type: "object", properties: { size: { type: "integer" } } };
  const app = await openPlayground();
  await app.open([{ type: "function", function: { name: "pot", strict: true, parameters } }]);
  await app.expectText(await app.find("[data-level=unusable]"), "(strict) this list's own format");
  await app.click("Choose clients");
  expect(screen.getByLabelText("OpenAI API (strict)")).toBeDisabled();
});

test("a pinned version is a range of its product, and its problem is reported once", async () => {
  const catalog = JSON.stringify([toolOf("label_jars", { shelf: {} })]);
  const state = { ...BLANK_CASE, catalog, view: "summary", clients: ["claude-code", "claude-code@2.1.233"] };
  const app = await openPlayground(`/#${await encodeCase(state, runningVersions(state))}`);
  expect(await app.summary()).not.toHaveTextContent("up to 2.1.245");
  expect(rowOf("Claude Code 2.1.190–245")).toHaveAttribute("data-level", "partly");
});

test("the location of a recorded result is no output schema that the tool lacks", async () => {
  const messages = [
    { id: 1, result: { tools: [toolOf("weigh", {})] } },
    { id: 2, method: "tools/call", params: { name: "weigh", arguments: {} } },
    { id: 2, result: { content: [], structuredContent: [412] } },
  ];
  const app = await openPlayground();
  await app.open(messages.map((each) => JSON.stringify({ jsonrpc: "2.0", ...each })).join("\n"), "log.jsonl");
  await app.button("weigh result", await app.summary());
  expect(screen.getByTestId("catalog-summary")).not.toHaveTextContent("weigh outputSchema");
});
