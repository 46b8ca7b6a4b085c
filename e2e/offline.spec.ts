import { expect, test } from "./support/test.ts";

test("a worker's chunk that did not load is fetched again, without a reload", async ({
  app,
  page,
  browserErrors,
}) => {
  await page.route("**/sdk-2-*.js", (route) => route.abort());
  await app.select("SDK").selectOption("2");
  await expect(await app.findings()).toContainText("The worker died");

  await page.unrouteAll();
  await app.view("Schema");
  await app.select("SDK").selectOption("1");
  await app.select("SDK").selectOption("2");
  await app.expectOutcome("altered");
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
