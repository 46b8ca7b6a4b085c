import { EXAMPLE, toolOf } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

test("the overview fills in, and a cell opens its case", async ({ app, page }) => {
  await app.view("Overview");
  await expect(app.button("insert_content, faithful: no errors or warnings")).toBeVisible();
  await app.button("insert_content, loose-object: 1 error").click();
  await expect(app.select("Converter")).toHaveValue("loose-object");
  await app.expectOutcome("rejected", "content");
  await expect(page.getByTestId("changes")).toContainText("no longer accepts an array");
});

test("changes in meaning can be stepped through", async ({ app, page }) => {
  const changes = page.getByTestId("changes");
  await expect(changes).toContainText("type lost");
  await app.button("Next change").click();
  await expect(changes).toContainText("structure erased");
  await app.button("Previous change").click();
  await expect(changes).toContainText("Change 1 of 2");
  await app.tool("delete_blocks");
  await app.select("Converter").selectOption("faithful");
  await expect(changes).toContainText("No change in meaning");
});

test("a witness loads into the Call pane, and its finding is shared as the least case", async ({
  app,
  page,
  visit,
}) => {
  await app.select("Converter").selectOption("loose-object");
  const row = (await app.finding("conversion/valid-call-rejected"))
    .getByRole("listitem")
    .filter({ hasText: "highlight" });
  const link = await app.copied(() => app.button("Share this finding", row).click());
  await app.button("Show call", row).click();
  await app.expectOutcome("rejected", "highlight");
  await expect(page.getByTestId("step-2")).toContainText('"highlight": null');

  expect(link.length).toBeLessThan(1000);
  const other = await visit(link);
  await other.expectOutcome("rejected", "highlight");
  await expect(other.page.getByTestId("schema-diff")).not.toContainText("size");
});

test("a review of two converters names what was fixed and what broke", async ({ app, page }) => {
  await app.select("Converter").selectOption("loose-object");
  await app.view("Review");
  await expect(page.getByTestId("review-fixed")).toContainText("add_comment /properties/target");
  const broke = page.getByTestId("review-broke").getByRole("listitem").filter({ hasText: "insert_content" });
  await expect(broke).toContainText('{"content":[');
  await app.button("Show call", broke).click();
  await app.expectOutcome("rejected", "content");
});

test("a review of two catalogs takes an earlier release, or a captured list", async ({ app, page }) => {
  const release = (size: object) => JSON.stringify([toolOf("pot", { size })]);
  await app.load(release({ type: "integer" }));
  await app.view("Review");
  const compareWith = (text: string) =>
    page
      .getByLabel("Catalog to compare with")
      .setInputFiles({ name: "other.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await compareWith(release({ type: "number" }));
  await expect(page.getByTestId("review-broke")).toContainText(/pot.*delivered\s*rejected/);
  await compareWith(release({}));
  await app.select("other.json is").selectOption("published");
  await expect(page.getByTestId("review-broke")).toContainText("size lost its type");
});

test("the client matrix shows who breaks, and opens the model view", async ({ app, page }) => {
  await app.menu("Examples", "Client traps");
  await page.getByLabel("Merge clients that agree").uncheck();
  await expect(app.button("count_words, VS Code: taken down by tag_document")).toBeVisible();
  await page.getByLabel("Problems only").check();
  await expect(page.getByRole("rowheader")).toHaveCount(5);
  await app.button("tag_document, Codex: taken down by export_document").click();
  const diff = page.getByTestId("schema-diff");
  await expect(diff.locator(".modified")).toContainText('"items"');
  await expect(diff).toContainText("export_document takes every tool down");
  await expect(diff).toContainText("budget of 5,000");
  await diff.getByText(/rules? of Codex/).click();
  await expect(diff).toContainText("codex/default-children");

  await app.select("Client").selectOption("vscode");
  await expect(diff).toContainText("rejects the whole request");
  await app.tool("count_words");
  await app.expectOutcome("blocked", "tag_document takes this tool down");
});

test("findings are for the chosen clients", async ({ app, page }) => {
  await app.load(EXAMPLE);
  const strict = (await app.findings()).locator('[data-rules*="openai-strict/"]');
  await expect(strict).toHaveCount(0);
  await app.button("For 11 clients…").click();
  await page.getByLabel("OpenAI API (strict)").check();
  await app.button("Done").click();
  await expect(strict.first()).toBeVisible();
});

test("a fix is previewed, applied and undone", async ({ app, page }) => {
  await app.load([toolOf("label_jars", { labels: { type: "array" } })]);
  await app.select("Client").selectOption("vscode");
  await app.expectOutcome("blocked");
  await app.button("Fix…", (await app.finding("vscode/array-without-items")).getByRole("listitem")).click();
  await expect(page.getByRole("dialog")).toContainText("accepts the same calls");
  await expect(page.getByTestId("fix-preview").locator(".modified")).toContainText('"items"');
  await app.button("Apply").click();
  await app.view("Schema");
  await app.expectOutcome("delivered");
  await app.button("Undo fix", await app.findings()).click();
  await app.view("Schema");
  await app.expectOutcome("blocked");
});

test("Fix all downloads the file in its own format, with the rest untouched", async ({ app }) => {
  const yaml =
    "# Jars\n- type: function\n  function:\n    name: label_jars # short\n    parameters:\n      type: object\n      properties:\n        labels:\n          type: array\n";
  await app.load(yaml, "jars.yaml");
  await app.button("Fix all…", await app.findings()).click();
  const fixed = await app.downloaded(() => app.button("Apply and download").click());
  expect(fixed.startsWith(yaml)).toBe(true);
  expect(fixed.slice(yaml.length)).toMatch(/^ {10}items:/);
});

test("of two tools with one name, a finding opens and mends its own", async ({ app }) => {
  await app.load([toolOf("twin", {}), toolOf("twin", { labels: { type: "array" } })]);
  const card = await app.finding("vscode/array-without-items");
  await app.button("Show call", card).click();
  await expect(app.tools.last()).toHaveAttribute("aria-selected", "true");
  await app.button("Fix…", (await app.findings()).locator("[data-cause=array-without-items] li")).click();
  await app.button("Apply").click();
  await app.view("Schema");
  await app.expectOutcome("delivered");
});
