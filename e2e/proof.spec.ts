import { decodeCase } from "../src/case/codec.ts";
import { toolOf } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

const CULPRIT = toolOf("label_jars", { labels: { type: "array" } });

test("a tool that a later one blocks is never shown as delivered, and its link and report hold the cause", async ({
  app,
  page,
  visit,
}) => {
  await app.select("Client").selectOption("vscode");
  await app.load([CULPRIT], "first.json");
  await app.expectOutcome("blocked");
  await page.evaluate(() => {
    const note = () => {
      if (document.querySelector("[data-outcome=delivered]")) document.body.dataset.wasGreen = "";
    };
    new MutationObserver(note).observe(document.body, {
      subtree: true,
      attributeFilter: ["data-outcome"],
      childList: true,
    });
  });
  await app.load([...Array.from({ length: 40 }, (_, n) => toolOf(`sound_${n}`, {})), CULPRIT]);
  await app.expectOutcome("blocked", /label_jars.*down/);
  await expect(page.locator("body")).not.toHaveAttribute("data-was-green");

  expect(await app.share("Copy bug report")).toMatch(/Schema of `label_jars`[^{]*\{\s*"type": "array"/);
  await app.button("Share").click();
  await expect(page.getByRole("menu")).toContainText("label_jars (which blocks it)");
  const other = await visit(
    await app.copied(() => page.getByRole("menuitem", { name: "this tool" }).click()),
  );
  await other.expectOutcome("blocked", "label_jars");
  await expect(other.tools).toHaveText([/sound_0/, /label_jars/]);
});

test("a link holds the code as it ran, and nothing that is not in use, also offline", async ({
  app,
  page,
  context,
  complaints,
}) => {
  const linked = async () => (await decodeCase(await app.share("whole catalog"))).state;
  await app.load([toolOf("private_tool", {})]);
  await page.getByTestId("own-code").click();
  await app.button("zod schema").click();
  await app.replaceText("own-code-pane", 'import { z } from "zod";\nexport const gate = z.object({});');
  await app.button("Run").click();
  await app.expectOutcome("delivered");
  await app.append("own-code-pane", " // later");
  await expect(app.verdict).toContainText("before its last edit");
  expect(JSON.stringify(await linked())).not.toMatch(/private_tool|later/);

  await app.menu("Examples", "A lost type");
  await app.expectOutcome("altered");
  await context.setOffline(true);
  expect((await linked()).code).toEqual({});
  // The browser logs each script that the editor then fails to fetch.
  await page.close();
  complaints.length = 0;
});

test("a review's row shows its own proof, of a removed tool too, and the focus stays in the page", async ({
  app,
  page,
}) => {
  await app.load([toolOf("kept", {})]);
  await app.view("Review");
  const buffer = Buffer.from(JSON.stringify([toolOf("kept", {}), toolOf("gone", {})]));
  await page
    .getByLabel("Catalog to compare with")
    .setInputFiles({ name: "old.json", mimeType: "application/json", buffer });
  await app.button("Show call", page.getByTestId("review-broke")).click();
  await expect(page.getByRole("heading", { name: "Call gone" })).toBeVisible();
  await app.expectOutcome("delivered");
  await expect(page.locator("main:focus-within")).toBeVisible();
  await page.goBack();
  await expect(page.getByTestId("review-broke")).toContainText("gone");
});

test("the story says nothing untrue of another client, and is not told of a user's file", async ({
  app,
  page,
}) => {
  const story = page.getByRole("navigation", { name: "The story" });
  await page.getByRole("link", { name: "The real fix" }).click();
  await app.select("Client").selectOption("type-hint");
  await app.expectOutcome("rejected");
  await expect(story).not.toContainText("arrives");
  await app.button("Try resilient").click();
  await app.expectOutcome("delivered");

  await app.load([CULPRIT], "document-editor.json");
  await expect(app.tools).toHaveCount(1);
  await expect(story).toHaveCount(0);
});

test("the chosen clients outlast an example, and the defaults can be had back", async ({ app, page }) => {
  await app.button("Options").click();
  await page.getByLabel("OpenAI API (strict)").check();
  await app.button("Done").click();
  await app.menu("Examples", "Faults in the source");
  await expect(page.getByRole("heading", { name: "broken-source.json" })).toBeVisible();
  await app.select("Client").selectOption("openai-strict");
  await app.button("Options").click();
  await expect(page.getByLabel("OpenAI API (strict)")).toBeChecked();
  await app.button("Default clients").click();
  await expect(page.getByLabel("OpenAI API (strict)")).not.toBeChecked();
  await app.button("Done").click();
  await expect(app.select("Client")).toHaveValue("claude-code");
});

test("a finding in an output schema opens on its own line", async ({ app, page }) => {
  const properties = Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [`field_${n}`, { type: "string" }]),
  );
  const outputSchema = { type: "object", properties: { ...properties, lost: { $ref: "#/$defs/Gone" } } };
  await app.load([{ ...toolOf("report", properties), outputSchema }]);
  await (await app.finding("source/dangling-ref"))
    .getByRole("button", { name: "outputSchema" })
    .first()
    .click();
  await expect(page.getByRole("tabpanel").locator(".view-lines").first()).toContainText("$defs/Gone");
});
