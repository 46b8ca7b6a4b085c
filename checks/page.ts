// Loads every real catalog through the page's file input in Chromium, and replays the SuperDoc calls there.
// Usage: npm run check:page -- SHARED_DIR
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect as baseExpect, type Page } from "@playwright/test";
import { withSite } from "../scripts/built-site.ts";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { jsonFilesIn } from "./directory.ts";

interface ExpectedCall {
  tool: string;
  arguments: object;
  outcome: Record<string, string>;
}

const [sharedDir = "../shared"] = process.argv.slice(2);
const expect = baseExpect.configure({ timeout: 120_000 });

/** `check:catalogs` holds the reader's counts to those of SOURCES.md. */
async function load(page: Page, file: string): Promise<void> {
  const { length } = readCatalog(readFileSync(file)).tools;
  await page.getByTestId("catalog-file").setInputFiles(file);
  await expect(page.getByRole("region", { name: "Catalog" })).toContainText(
    `${basename(file)}${length} tool`,
  );
  await page.getByRole("tab", { name: "Summary" }).click();
  await expect(page.getByTestId("catalog-summary")).toHaveAttribute("aria-busy", "false");
  await expect(page.locator('[data-rule="analysis/stopped"], [data-testid=error]')).toHaveCount(0);
  await expect(page.getByTestId("call-outcome")).toBeVisible();
  console.log(`${basename(file)}: ${length} tools`);
}

async function replay(page: Page, call: ExpectedCall): Promise<void> {
  await page.getByTestId("tool-list").getByText(call.tool, { exact: true }).click();
  await expect(page.getByRole("heading", { name: `Call ${call.tool}` })).toBeVisible();
  await page.locator("[data-testid=call-outcome][aria-busy=false]").waitFor();
  await page.evaluate((text) => navigator.clipboard.writeText(text), JSON.stringify(call.arguments));
  await page.locator("[data-testid=payload] .view-line").first().click();
  for (const key of ["ControlOrMeta+A", "ControlOrMeta+V"]) await page.keyboard.press(key);
  for (const [converter, outcome] of Object.entries(call.outcome)) {
    await page.getByRole("combobox", { name: "Converter" }).selectOption(converter);
    await expect(page.locator("[data-testid=call-outcome][aria-busy=false]")).toHaveAttribute(
      "data-outcome",
      outcome,
    );
  }
}

await withSite(async (url, browser) => {
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(url);

  const expected = JSON.parse(readFileSync(join(sharedDir, "superdoc/expected.json"), "utf8")) as Record<
    string,
    { calls: ExpectedCall[] }
  >;
  for (const [name, { calls }] of Object.entries(expected)) {
    await load(page, join(sharedDir, "superdoc", name));
    await page.getByRole("tab", { name: "Schema" }).click();
    for (const call of calls) await replay(page, call);
    console.log(`  ${calls.length} calls have their expected outcomes`);
  }
  for (const name of jsonFilesIn(sharedDir, "catalogs")) {
    await load(page, join(sharedDir, "catalogs", name));
  }
  expect(errors).toEqual([]);
});
