// Loads every real catalog through the page's file input in Chromium, replays the SuperDoc calls there, and
// reads the deepest schemas in the tree.
// Usage: npm run check:page -- SHARED_DIR
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect as baseExpect, type Page } from "@playwright/test";
import { surveyTree } from "../e2e/support/tree.ts";
import { withSite } from "../scripts/built-site.ts";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { schemaTree } from "../src/engine/diff/tree.ts";
import type { TreeNode } from "../src/engine/diff/types.ts";
import { jsonFilesIn } from "./directory.ts";

interface ExpectedCall {
  tool: string;
  arguments: object;
  outcome: Record<string, string>;
}

const [sharedDir = "../shared"] = process.argv.slice(2);
/** In levels of the tree. */
const DEEP = 10;
const expect = baseExpect.configure({ timeout: 120_000 });

/** `check:catalogs` holds the reader's counts to those of SOURCES.md. */
async function load(page: Page, file: string): Promise<void> {
  const { length } = readCatalog(readFileSync(file)).tools;
  await page.getByTestId("catalog-file").setInputFiles(file);
  await expect(page.getByRole("region", { name: "Catalog" })).toContainText(
    `${basename(file)}${length} tool`,
  );
  await expect(page.getByTestId("catalog-summary")).toHaveAttribute("aria-busy", "false");
  await expect(page.locator('[data-rules~="analysis/stopped"], [data-testid=error]')).toHaveCount(0);
  console.log(`${basename(file)}: ${length} tools`);
}

async function openTool(page: Page, name: string): Promise<void> {
  const search = page.getByRole("region", { name: "Catalog" }).getByRole("searchbox");
  const isSearchable = await search.isVisible();
  if (isSearchable) await search.fill(name);
  await page.getByTestId("tool-list").getByText(name, { exact: true }).click();
  if (isSearchable) await search.clear();
  await expect(page.getByRole("region", { name: "Call" }).getByRole("heading").first()).toContainText(name);
}

function depthOf({ children }: TreeNode): number {
  return 1 + Math.max(0, ...children.map(depthOf));
}

/** The deepest tool of the open catalog, if it is deep, must have every name whole at both widths. */
async function readDeepest(page: Page, file: string): Promise<void> {
  const [deepest] = readCatalog(readFileSync(file))
    .tools.map(({ name, inputSchema }) => ({ name, levels: depthOf(schemaTree(inputSchema, null, [])) }))
    .sort((a, b) => b.levels - a.levels);
  if (!deepest || deepest.levels < DEEP) return;
  await page.getByRole("combobox", { name: "Converter" }).selectOption("none");
  await openTool(page, deepest.name);
  await page.getByRole("tab", { name: "Tree" }).click();
  await expect(page.getByTestId("schema-tree")).toHaveAttribute("aria-busy", "false");
  for (const width of [390, 1280]) {
    await page.setViewportSize({ width, height: 1600 });
    const { rows, levels, cutOff } = await surveyTree(page);
    expect({ levels, cutOff }).toEqual({ levels: deepest.levels, cutOff: [] });
    console.log(`  ${deepest.name} at ${width} px: ${rows} rows on ${levels} levels, no name cut off`);
  }
}

async function replay(page: Page, call: ExpectedCall): Promise<void> {
  await openTool(page, call.tool);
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
    await readDeepest(page, join(sharedDir, "superdoc", name));
  }
  for (const name of jsonFilesIn(sharedDir, "catalogs")) {
    await load(page, join(sharedDir, "catalogs", name));
    await readDeepest(page, join(sharedDir, "catalogs", name));
  }
  expect(errors).toEqual([]);
});
