import { toolOf } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

test("the payload's editor marks zod's issues, and completes from the source schema", async ({
  app,
  page,
}) => {
  await app.replaceText("payload", '{ "target": "x", "text": 5 }');
  await app.expectOutcome("rejected");
  await expect(page.getByTestId("payload").locator(".squiggly-error")).toHaveCount(1);

  await app.replaceText("payload", '{ "target": {  } }');
  for (let presses = 0; presses < 4; presses++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Control+Space");
  await expect(page.locator(".suggest-widget")).toContainText("blockId");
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
