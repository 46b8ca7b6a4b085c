import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";

declare const axe: typeof import("axe-core");

const SOURCE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");

interface Scope {
  /** A CSS selector. By default, the whole page. */
  within?: string;
  /** Rule ids. By default, all that axe enables. */
  runOnly?: string[];
}

/** What axe finds. `@axe-core/playwright` would load axe again for every audit, which is slow. */
export async function violations(page: Page, scope: Scope): Promise<string[]> {
  if (await page.evaluate(() => typeof axe === "undefined")) await page.evaluate(SOURCE);
  return page.evaluate(async ({ within, runOnly }) => {
    const { violations } = await axe.run(within ?? document, { runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, any }) => `${id}: ${html} ${any[0]?.message ?? ""}`),
    );
  }, scope);
}
