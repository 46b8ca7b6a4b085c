import { expect, test } from "vitest";
import { openPlayground, screen, toolOf, waitFor } from "../testing/playground.ts";

test("the overview fills in, and a cell opens its case", async () => {
  const app = await openPlayground();
  await app.view("Overview");
  await app.button("insert_content, Keeps every type (faithful): 1 warning");
  await app.click("insert_content, Unions as objects (loose-object): 1 error");
  await app.expectSelected("Converter", "loose-object");
  await app.expectOutcome("rejected", "content");
  await app.expectText("changes", "no longer accepts an array");
});

test("the client matrix shows which clients break, and opens what the model gets", async () => {
  const app = await openPlayground();
  await app.menu("Examples", "Client traps");
  await app.button(/^count_words, .*VS Code.*: blocked by tag_document/);
  await app.toggle("Problems only");
  await waitFor(() => expect(screen.getAllByRole("rowheader")).toHaveLength(5));
  await app.click(/^tag_document, Codex: /);
  await app.expectText("diff-after", '"items"');
  await app.expectText("set-aside", "set aside");
  expect(screen.getByTestId("pipeline")).not.toHaveTextContent("blocked by");
  await app.click("Show the tool as it is");
  await app.expectText("pipeline", "blocked by export_document");
  await app.expectText("schema-diff", "budget of 5,000");
  await app.user.click(await app.stage("Codex"));
  await app.expectText("stage-notes", "codex/default-children");

  await app.select("Client", "vscode");
  await app.expectOutcome("blocked", "rejects the whole request");
  await app.expectText("schema-diff", "It stops at");
  await app.tool("count_words");
  await app.expectOutcome("blocked", "tag_document blocks every tool");
});

test("a warning about older versions is in its client's column, and opens on such a version", async () => {
  const app = await openPlayground();
  await app.open([toolOf("stack_jars", { shelf: true })]);
  await app.expectText(await app.summary(), "Claude Code up to 2.1.273");
  await app.view("Overview");
  await app.click(/^stack_jars, Claude Code/);
  await app.expectOutcome("blocked", "Claude Code 2.1.273");
});
