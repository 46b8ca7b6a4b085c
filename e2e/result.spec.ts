import { toolOf } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

const resultOf = (structuredContent: object) => JSON.stringify({ structuredContent, content: [] });

test("the example shows a rejected result, its stage and its key, and so does its link", async ({
  app,
  page,
  visit,
}) => {
  await app.menu("Examples", "A rejected result");
  await app.expectOutcome("blocked", "courier");
  await expect(page.getByTestId("step-2").locator(".json [data-tone]")).toContainText("courier");
  await expect(page.getByTestId("step-3")).toContainText("must NOT have additional properties");
  await expect(page.getByTestId("schema-diff")).toContainText("arrives");

  const report = await app.share("Copy bug report");
  for (const part of ["A result of `track_parcel` is blocked", "**The client threw**", "**Output schema**"])
    expect(report).toContain(part);
  expect(await app.share("Copy as Playwright test")).toContain("the result of track_parcel");
  const other = await visit(await app.share("Copy link to this tool"));
  await other.expectOutcome("blocked", "courier");
  await expect(other.tools).toHaveCount(1);

  await app.select("Client").selectOption("opencode");
  await expect(page.getByRole("list", { name: "Stages of the client" })).toContainText(
    /SDK.*at fault.*opencode/,
  );
});

test("a pasted result is kept beside the typed call, over a reload too", async ({ app, page }) => {
  const outputSchema = { type: "object", properties: { height: { type: "number" } } };
  await app.load([{ ...toolOf("measure", { plant: { type: "string" } }), outputSchema }]);
  await app.select("Client").selectOption("mcp-sdk-1");
  await app.expectOutcome("delivered");
  await app.paste('{ "plant": "fern" }');
  await expect(page.getByTestId("payload")).toContainText("fern");
  await app.paste(resultOf({ height: "tall" }));
  await app.expectOutcome("blocked", "height");

  await page.reload();
  await app.expectOutcome("blocked", "height");
  await app.select("Sample").selectOption("An error");
  await app.expectOutcome("delivered", "tells of an error");
  await app.button("Arguments").click();
  await expect(page.getByTestId("payload")).toContainText("fern");
  await app.button("Result").click();
  await expect(page.getByTestId("payload")).toContainText("tall");
});

test("a review proves a change to a result with a result, and reads as a comment", async ({ app, page }) => {
  const release = (required: string[], more = {}) => [
    {
      ...toolOf("measure", more),
      outputSchema: { type: "object", properties: { height: { type: "number" } }, required },
    },
  ];
  await app.open(release([], { unit: { type: "string" } }));
  await app.view("Review");
  const buffer = Buffer.from(JSON.stringify(release(["height"])));
  await page
    .getByLabel("Catalog to compare with")
    .setInputFiles({ name: "old.json", mimeType: "application/json", buffer });
  await expect(page.getByRole("heading", { name: /^Major release/ })).toBeVisible();
  await expect(page.getByTestId("review-harmless").getByText("unit")).toBeHidden();
  await page.getByText("Harmless changes").click();
  await expect(page.getByTestId("review-harmless").getByText("unit")).toBeVisible();
  const comment = await app.copied(() => app.button("Copy as a pull request comment").click());
  expect(comment).toMatch(
    /`mine.json` against `old.json`[\s\S]*Major release[\s\S]*### Breaking changes[\s\S]*height/,
  );

  await app.button("Show result", page.getByTestId("review-broke")).click();
  await app.expectOutcome("delivered", "The result reaches");
  await expect(page.getByTestId("payload")).not.toContainText("height");
});
