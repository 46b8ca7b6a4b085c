import { EXAMPLE, toolOf } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

const JARS = [toolOf("count_jars", {}), toolOf("label_jars", { labels: { type: "array" } })];

test("a dropped file leads to its first cause, the proof, the fix and the download", async ({
  app,
  page,
}) => {
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "jars.json"));
      return transfer;
    },
    JSON.stringify(JARS, null, 2),
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });

  const summary = page.getByTestId("catalog-summary");
  await expect(summary).toHaveAttribute("aria-busy", "false");
  await expect(summary.getByRole("heading", { level: 2 })).toContainText(/unusable.*VS Code/);
  await expect(app.verdict).toHaveCount(0);
  const first = summary.locator("[data-cause]").first();
  await expect(first).toHaveAttribute("data-cause", "array-without-items");
  await expect(first).toContainText(/label_jars.*Request rejected.*VS Code/);

  await app.button("Show example", first).click();
  await app.expectOutcome("blocked");
  await expect(app.tools.last()).toHaveAttribute("aria-selected", "true");
  await page.goBack();

  await app.button("Fix…", first).click();
  await expect(page.getByTestId("fix-preview").locator(".modified")).toContainText('"items"');
  const fixed = await app.downloaded(() => app.button("Apply and download").click());
  expect(JSON.parse(fixed)).toMatchObject([JARS[0], toolOf("label_jars", { labels: { items: {} } })]);
  await expect(summary).toContainText("Nothing breaks in ordinary use.");
  expect(await app.downloaded(() => app.button("Download fixed file").click())).toBe(fixed);
});

test("a lost type is one cause, with its effects beneath it", async ({ app }) => {
  const summary = await app.findings();
  const first = summary.locator("[data-cause]").first();
  await expect(first).toHaveAttribute("data-cause", "type-lost");
  await expect(app.button(/^\d+ effects$/, first)).toBeVisible();
  await app.button("Try faithful", first).click();
  await expect(summary).toContainText("Nothing breaks in ordinary use.");
});

test("a tool opens on its witness, unless the user chose another client", async ({ app }) => {
  await app.open(JARS);
  await app.findings();
  await app.tool("label_jars");
  await app.expectOutcome("blocked");
  await app.select("Client").selectOption("spec");
  await app.tool("count_jars");
  await app.tool("label_jars");
  await expect(app.select("Client")).toHaveValue("spec");
  await app.expectOutcome("delivered");
});

test("the other clients are tried, and added in a click", async ({ app, page }) => {
  await app.open(EXAMPLE);
  const others = page.getByTestId("other-clients");
  await expect(others).toContainText(/Mastra.*would add \d+ causes?: the server is unusable/);
  await app.button("Add them").click();
  await expect(page.locator("[data-level=unusable]").first()).toContainText("OpenAI API");
  await expect(others).toHaveCount(0);
});

test("a file is checked for the client whose format it has", async ({ app, page }) => {
  const parameters = { type: "object", properties: { size: { type: "integer" } } };
  await app.open([{ type: "function", function: { name: "pot", strict: true, parameters } }]);
  await expect(page.locator("[data-level=unusable]")).toContainText("OpenAI API (strict)");
});

test("what a tool wastes is shown, and removed", async ({ app, page }) => {
  const $defs = { Lid: { type: "string", description: "x".repeat(4000) } };
  await app.open([toolOf("pot", { size: { type: "integer" } }, { $defs })]);
  const cost = page.getByRole("region", { name: "What it costs" });
  await expect(cost.getByRole("listitem")).toContainText(/pot.*4\.\d kB, 4\.\d kB unused/);
  await app.button("Remove them…").click();
  await app.button("Apply").click();
  await expect(cost.getByRole("listitem")).toHaveText(/pot\d+ bytes$/);
});

test("the overview merges clients that agree, finds one, and keeps their names in view", async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await app.open([...JARS, ...Array.from({ length: 80 }, (_, number) => toolOf(`pot_${number}`, {}))]);
  await app.findings();
  await app.view("Overview");
  await expect(app.button(/^count_jars, Claude Code, .*: no errors/)).toBeVisible();
  await page.getByLabel("Merge clients that agree").uncheck();
  await page.getByRole("searchbox", { name: "Search clients" }).fill("opencode");
  await expect(app.button(/^count_jars, /)).toHaveCount(3);
  await page.locator(".matrix").evaluate((matrix) => matrix.scrollTo(0, matrix.scrollHeight));
  await expect(page.getByRole("rowheader", { name: "pot_79" })).toBeInViewport();
  await expect(page.getByRole("columnheader", { name: "opencode (Google)" })).toBeInViewport();
});
