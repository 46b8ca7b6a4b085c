import { expect, test } from "./support/test.ts";

test("a worker's chunk that did not load is fetched again, without a reload", async ({
  app,
  page,
  browserErrors,
}) => {
  const summary = await app.findings();
  await page.route("**/faithful-*.js", (route) => route.abort());
  await app.select("Converter").selectOption("faithful");
  await expect(summary).toContainText("The worker died");

  await page.unrouteAll();
  await app.select("Converter").selectOption("none");
  await app.select("Converter").selectOption("faithful");
  await app.view("Schema");
  await app.expectOutcome("delivered");
  await expect(await app.findings()).not.toContainText("The worker died");
  browserErrors.length = 0;
});

test("a view that did not load can be tried again", async ({ app, page, browserErrors }) => {
  await page.route("**/TreeView-*.js", (route) => route.abort());
  await page.getByRole("tab", { name: "Tree" }).click();
  await expect(app.error).toBeVisible();

  await page.unrouteAll();
  await app.button("Try again").click();
  await expect(page.getByTestId("tree-name").first()).toBeVisible();
  browserErrors.length = 0;
});
