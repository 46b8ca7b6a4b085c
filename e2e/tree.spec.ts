import type { Page } from "@playwright/test";
import { LONG_TEXT, object, ref, SHIP } from "../src/ui/tree/testing/schemas.ts";
import { violations } from "./support/axe.ts";
import { type Playground, toolOf } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";
import { surveyTree } from "./support/tree.ts";

/** Each step adds four rows on two levels: two branches, and the properties of the first. */
function nested(steps: number): object {
  if (steps === 0) return { type: "string" };
  const tag = {
    const: `section.${step(steps)}.replace_everything_between_two_anchors_and_keep_the_formatting`,
  };
  return { oneOf: [object({ op: tag, [step(steps)]: nested(steps - 1) }), { type: "string" }] };
}
const step = (index: number) => `targetParagraphSelector${index}`;

const WIDE = toolOf(
  "wide",
  Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`group${index}`, ref("Group")])),
  {
    $defs: {
      Group: object(
        Object.fromEntries(Array.from({ length: 80 }, (_, index) => [`field${index}`, { type: "string" }])),
      ),
    },
  },
);

const names = (page: Page) => page.getByTestId("tree-name");
const row = (page: Page, name: string) =>
  page.getByRole("treeitem").filter({ has: names(page).and(page.getByText(name, { exact: true })) });
const path = (page: Page) => page.getByRole("navigation", { name: "Path" }).getByRole("button");
const line = (page: Page, text: string) => page.locator(".view-frame .view-line", { hasText: text }).first();

async function openTree(app: Playground, catalog: string | object) {
  await app.load(catalog);
  await app.view("Tree");
  await app.page
    .locator("[data-testid=schema-tree][aria-busy=false] .tree-row")
    .first()
    .waitFor({ state: "attached" });
}

test("no name or branch tag is cut off, twenty levels down, at 1280 and 390 px", async ({ app, page }) => {
  await openTree(app, [toolOf("deep", { target: nested(9) })]);
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 800 });
    expect(await surveyTree(page)).toEqual({ rows: 38, levels: 20, cutOff: [] });
    await row(page, step(1)).click();
    await expect(path(page)).toHaveCount(20);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    expect(await violations(page, { within: ".tree-view" })).toEqual([]);
  }
});

test("selection agrees with the text in both directions, also under `$defs`", async ({ app, page }) => {
  await page.setViewportSize({ width: 1360, height: 2000 });
  await openTree(app, [SHIP]);
  await app.button("Collapse all").click();
  await expect(row(page, "to").getByTestId("tree-below").getByRole("img")).toHaveAccessibleName(
    /\d+ \w+ below/,
  );

  await row(page, "to").click();
  const clickInText = async (text: string) => {
    await app.view("Schema");
    await line(page, text).click({ position: { x: 90, y: 8 } });
    await app.view("Tree");
  };
  await clickInText('"street"');
  await expect(path(page)).toHaveText(["arguments", "to", "street"]);
  await expect(page.getByRole("region", { name: "Selected row" })).toContainText(LONG_TEXT);
  await clickInText('"forgotten"');
  await expect(path(page)).toHaveText(["arguments", "unused definitions", "Spare", "forgotten"]);

  await row(page, "note").click();
  await app.button("Show its JSON").click();
  const topOf = async (text: ReturnType<typeof line>) => (await text.boundingBox())?.y;
  await expect
    .poll(async () => (await topOf(page.locator(".line-focus"))) === (await topOf(line(page, '"note"'))))
    .toBe(true);
});

test("thousands of rows keep their scroll position across tabs and resizes, and so does the diff", async ({
  app,
  page,
}) => {
  await openTree(app, [WIDE]);
  await app.select("Converter").selectOption("opaque");
  await expect(row(page, "group0")).toContainText("no type");
  await app.button("Expand all").click();
  await page.getByLabel("Search the schema").fill("field");
  await expect(page.getByTestId("schema-tree").getByRole("status")).toHaveText("4,800 rows");
  await row(page, "field3").click();
  await page.getByRole("tree").evaluate((tree) => tree.scrollTo(0, 24 * 81 * 40));
  await expect(row(page, "group40")).toBeInViewport();
  expect(await names(page).count()).toBeLessThan(80);

  await app.view("Schema");
  await expect(line(page, '"field3"')).toBeInViewport();
  await line(page, '"field3"').hover({ position: { x: 120, y: 8 } });
  await expect(async () => {
    await page.mouse.wheel(0, 200);
    await expect(line(page, '"field40"')).toBeInViewport({ timeout: 100 });
  }).toPass({ intervals: [0] });
  // The top line is the one that is kept, since a narrow screen shows fewer.
  const top = page.getByTestId("source-editor").locator(".line-numbers");
  const firstLine = async () => Math.min(...(await top.allTextContents()).map(Number).filter(Boolean));
  const scrolledTo = await firstLine();
  await app.view("Code");
  for (const width of [1360, 800]) {
    await page.setViewportSize({ width, height: 1300 });
    await app.view("Schema");
    await expect.poll(async () => Math.abs((await firstLine()) - scrolledTo)).toBeLessThan(5);
    await app.view("Tree");
    await expect(row(page, "group40")).toBeInViewport();
    await expect(path(page)).toHaveText(["arguments", "group0", "field3"]);
    await expect(page.getByLabel("Search the schema")).toHaveValue("field");
  }
});

test("a removed branch is red and a moved comma is not, side by side and stacked", async ({ app, page }) => {
  const content = { oneOf: [{ type: "object" }, { type: "array" }] };
  await app.load([toolOf("edit", { content, mode: { type: "string" } })]);
  await app.select("Converter").selectOption("loose-object");
  const isRed = async (text: string) => {
    const { x = 0, y = -1 } = (await line(page, text).boundingBox()) ?? {};
    const tinted = await page.locator(".view-frame .line-error").all();
    return (await Promise.all(tinted.map((each) => each.boundingBox()))).some(
      (box) => box?.y === y && Math.abs(box.x - x) < 50,
    );
  };
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 900 });
    await expect.poll(() => isRed('"array"')).toBe(true);
    expect([await isRed('"oneOf"'), await isRed('"mode"')]).toEqual([false, false]);
  }
  await app.view("Tree");
  await expect(row(page, "array")).toHaveAttribute("data-tone", "error");
});
