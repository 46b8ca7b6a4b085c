import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "@playwright/test";
import { withSite } from "../scripts/built-site.ts";
import { BLANK_CASE } from "../src/case/case.ts";
import { encodeCase } from "../src/case/codec.ts";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { isObject } from "../src/engine/json/value.ts";
import { startingSample } from "../src/engine/samples/starting.ts";
import { propertiesOf } from "../src/engine/schema/walk.ts";
import { type Measurement, median } from "./measurement.ts";

const ROUNDS = 4;
const KEYS_PER_ROUND = 15;
const TYPING_GAP_MS = 120;
const VERSIONS = { wiretype: "", zod: "", sdk: "" };

/** What the page records of itself. */
interface Probe {
  keyAt: number;
  latencies: number[];
  longTasks: number[];
  longestGap: number;
}

/** A link to the catalog's largest tool that takes free text, with that text last in the payload. */
function fragmentFor(catalog: string): Promise<string> {
  const [subject] = readCatalog(catalog)
    .tools.flatMap((tool) => {
      const [key] =
        Object.entries(propertiesOf(tool.inputSchema)).find(
          ([, schema]) => isObject(schema) && schema.type === "string" && !schema.enum && !schema.pattern,
        ) ?? [];
      return key ? [{ tool, key, size: JSON.stringify(tool.inputSchema).length }] : [];
    })
    .sort((a, b) => b.size - a.size);
  if (!subject) throw new Error("No tool takes free text.");
  const { tool, key } = subject;
  const { [key]: _, ...others } = startingSample(tool);
  const payloads = [{ tool: tool.name, text: JSON.stringify({ ...others, [key]: "x" }) }];
  return encodeCase({ ...BLANK_CASE, catalog, converter: "faithful", tool: tool.name, payloads }, VERSIONS);
}

/** Times each key press until the Call pane shows what the client sent, and watches for stalls. */
const PROBE_SCRIPT = `
  window.probe = { keyAt: 0, latencies: [], longTasks: [], longestGap: 0 };
  let beat = performance.now();
  setInterval(() => {
    probe.longestGap = Math.max(probe.longestGap, performance.now() - beat);
    beat = performance.now();
  }, 4);
  addEventListener("keydown", (event) => { if (event.key === "x") probe.keyAt = event.timeStamp; }, true);
  new MutationObserver(() => {
    if (probe.keyAt) probe.latencies.push(performance.now() - probe.keyAt);
    probe.keyAt = 0;
  }).observe(document.querySelector("[data-testid=step-2]"), { subtree: true, childList: true, characterData: true });
  new PerformanceObserver((list) => probe.longTasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask" });
`;

declare const probe: Probe;

const readProbe = (page: Page): Promise<Probe> => page.evaluate(() => probe);

async function open(browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  await page.goto(url);
  await page.locator("[data-testid=payload] .view-line").first().waitFor();
  await analysed(page);
  await page.evaluate(PROBE_SCRIPT);
  return page;
}

async function analysed(page: Page): Promise<void> {
  await page.getByRole("progressbar").waitFor({ state: "detached", timeout: 120_000 });
  await page.waitForTimeout(1500);
}

async function type(page: Page, keys: number): Promise<void> {
  await page.bringToFront();
  await page.locator("[data-testid=payload] .view-line").first().click();
  for (const key of ["ControlOrMeta+End", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  for (let pressed = 0; pressed < keys; pressed++) {
    await page.keyboard.press("x");
    await page.waitForFunction(() => probe.keyAt === 0);
    await page.waitForTimeout(TYPING_GAP_MS);
  }
}

export function run(sharedDir: string): Promise<Measurement[]> {
  const large = readFileSync(join(sharedDir, "catalogs/ms365.json"), "utf8");
  const small = readFileSync(new URL("../public/examples/document-editor.json", import.meta.url), "utf8");
  return withSite(async (url, browser) => {
    const [smallLink, largeLink] = [
      `${url}#${await fragmentFor(small)}`,
      `${url}#${await fragmentFor(large)}`,
    ];
    const pages = [await open(browser, smallLink), await open(browser, largeLink)];
    // In turns, so that a busy moment of the machine falls on both.
    for (let round = 0; round < ROUNDS; round++) for (const page of pages) await type(page, KEYS_PER_ROUND);
    const [example = 0, catalog = 0] = await Promise.all(
      pages.map(async (page) => median((await readProbe(page)).latencies)),
    );
    for (const page of pages) await page.close();

    const page = await open(browser, smallLink);
    await page.evaluate((link) => location.assign(link), largeLink);
    await page.getByText(`${readCatalog(large).tools.length} tools`).waitFor();
    await page.getByTestId("step-2").getByText("the same").waitFor();
    while (await page.getByRole("progressbar").isVisible()) await type(page, 5);
    await analysed(page);
    const { latencies, longTasks, longestGap } = await readProbe(page);

    return [
      {
        name: "Payload edit to verdict, ms365.json against the example",
        value: catalog / example,
        unit: "ratio",
        target: 1.5,
        detail: `${catalog.toFixed(1)} ms against ${example.toFixed(1)} ms; medians of ${ROUNDS * KEYS_PER_ROUND} key presses`,
      },
      {
        name: "Longest main-thread task while ms365.json loads and is analysed",
        // The browser reports only tasks over 50 ms. Below that, the longest gap of a 4 ms timer bounds them.
        value: longTasks.length > 0 ? Math.max(...longTasks) : longestGap,
        unit: "ms",
        detail: `${longTasks.length} tasks over 50 ms; meanwhile ${latencies.length} key presses took a median of ${median(latencies).toFixed(0)} ms to their verdict`,
      },
    ];
  });
}
