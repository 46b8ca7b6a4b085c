import { CLIENT_IDS } from "../src/engine/clients/ids.ts";
import { expect, test } from "./support/test.ts";

test("the verdict follows the payload, with zod's issues marked and the SDK's own text", async ({
  app,
  page,
}) => {
  await app.replaceText("payload", '{ "target": "x", "text": 5 }');
  await app.expectOutcome("rejected", "so does the source schema");
  await expect(page.getByTestId("step-3")).toContainText("Input validation error");
  await expect(page.getByTestId("payload").locator(".squiggly-error")).toHaveCount(1);

  await app.replaceText("payload", '{\n  "text": oops }');
  await expect(app.error).toContainText("Line 2, column 11");
  await app.expectNoVerdict("Line 2, column 11");
  await app.replaceText("payload", "[]");
  await app.expectNoVerdict("must be a JSON object");
  await expect(page.getByTestId("step-1")).not.toContainText("not JSON");

  await app.replaceText("payload", '{ "target": { "kind": "block", "blockId": "b" }, "text": "Hi" }');
  await app.expectOutcome("altered");
  await app.select("Client").selectOption("spec");
  await app.expectOutcome("delivered");
});

test("the payload completes from the source schema", async ({ app, page }) => {
  await app.replaceText("payload", '{ "target": {  } }');
  for (let presses = 0; presses < 4; presses++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Control+Space");
  await expect(page.locator(".suggest-widget")).toContainText("blockId");
});

test("one's own samples are named, travel in the link, and can be deleted", async ({ app, page, visit }) => {
  await app.replaceText("payload", '{ "text": "No target" }');
  await app.button("Save as sample").click();
  await page.getByRole("textbox", { name: /^Name/ }).fill("Forgot the target");
  await page.keyboard.press("Enter");
  await app.select("Sample").selectOption("Documented example 2");
  await app.expectOutcome("altered");

  const other = await visit(await app.share("Copy link to this tool"));
  await other.select("Sample").selectOption("Forgot the target");
  await other.expectOutcome("rejected");
  await other.button("Delete sample").click();
  await expect(other.select("Sample")).not.toContainText("Forgot the target");
});

test("one call runs through all clients at once", async ({ app, page }) => {
  await app.button("All clients").click();
  const rows = page.getByRole("table", { name: "This call in every client" }).getByRole("row");
  await expect(rows).toHaveCount(CLIENT_IDS.length);
  await expect(rows.filter({ hasText: "Claude Code" })).toContainText("altered");
  await expect(rows.filter({ hasText: "Codex" })).toContainText("delivered");
});

test("resilient turns JSON text back, on SDK 2.x too, and the link records the SDK", async ({
  app,
  visit,
}) => {
  await app.tool("insert_content");
  await app.select("Client").selectOption("type-hint");
  await app.select("Converter").selectOption("faithful");
  await app.expectOutcome("rejected", "as a string");
  await app.select("SDK").selectOption("2");
  await app.select("Converter").selectOption("resilient");
  await app.expectOutcome("delivered", "turns it back");

  const other = await visit(await app.share("Copy link to the whole catalog"));
  await other.expectOutcome("delivered", "turns it back");
  await expect(other.select("SDK")).toHaveValue("2");
});

test("the Code tab gives zod source for the chosen converter", async ({ app, page }) => {
  await app.view("Code");
  await expect(page.getByTestId("zod-code")).toContainText("z.unknown()");
  await app.select("Converter").selectOption("faithful");
  await expect(page.getByTestId("zod-code")).toContainText("discriminatedUnion");
  expect(await app.copied(() => app.button("Copy").click())).toContain('z.literal("range")');
});

test("undo in the payload stays within one tool", async ({ app, page }) => {
  await app.replaceText("payload", '{ "text": "mine" }');
  await app.tool("set_margins");
  await expect(page.getByTestId("payload")).toContainText("margins");
  await app.replaceText("payload", "{}");
  await app.expectOutcome("rejected");
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("ControlOrMeta+Z");
  await app.expectOutcome("altered", "margins");
});
