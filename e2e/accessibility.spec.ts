import type { Page } from "@playwright/test";
import { violations } from "./support/axe.ts";
import { toolOf } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

/** Each view, and what shows that it has finished drawing. */
const VIEWS = {
  Schema: ".callout",
  Tree: ".tree-view[aria-busy=false] .tree-row",
  Code: "[data-testid=zod-code] .mtk1",
  Overview: ".matrix tr:last-child td:last-child [data-tone=ok]",
  Summary: "[data-testid=client-table][aria-busy=false]",
  Review: "[data-testid=review][aria-busy=false] li",
  Catalog: "[data-testid=catalog-editor] .mtk1",
};

const COLOR_RULES = ["color-contrast", "link-in-text-block"];

async function audit(page: Page, name: string, runOnly?: string[]) {
  expect.soft(await violations(page, { runOnly }), name).toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect.soft(overflow, `${name} scrolls sideways`).toBeLessThanOrEqual(0);
}

// Each theme and each width is audited whole once. The views' colours are also audited dark and wide, where they show the most.
for (const [colorScheme, width, onlyRules] of [
  ["light", 1360],
  ["dark", 1360, COLOR_RULES],
  ["dark", 390],
] as const) {
  test.describe(`${colorScheme}, ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height: 860 } });
    test.slow();

    test("axe finds nothing in any view", async ({ app, page }) => {
      for (const [view, drawn] of Object.entries(VIEWS)) {
        await app.view(view);
        await page.locator(drawn).first().waitFor({ state: "attached" });
        await audit(page, view, onlyRules);
      }
      await page.getByTestId("own-code").click();
      await app.button("All clients").click();
      await page.locator("[data-testid=own-code-pane] .mtk1").first().waitFor();
      await audit(page, "Own code, all clients", onlyRules);
    });

    if (onlyRules) return;

    test("axe finds nothing in menus, dialogs and errors", async ({ app, page }) => {
      await app.button("Share").click();
      await page.getByRole("menu").waitFor();
      await audit(page, "Share menu");
      await page.keyboard.press("Escape");
      await app.menu("Examples", "Client traps");
      await app.button(/^count_words, VS Code \(GPT\): blocked by/).waitFor();
      await audit(page, "Client matrix");

      const dialogs = {
        Options: [() => app.menu("Settings", "Options"), "input"],
        URL: [() => app.menu("Open", "Server or URL"), "input"],
        Fix: [
          async () =>
            app
              .button("Fix…", (await app.finding("vscode/array-without-items")).getByRole("listitem"))
              .click(),
          ".line-ok",
        ],
        "Fix all": [() => app.button("Fix all…").click(), ".primary:enabled"],
      } as const;
      for (const [name, [open, drawn]] of Object.entries(dialogs)) {
        await open();
        await page.getByRole("dialog").locator(drawn).first().waitFor({ state: "attached" });
        await audit(page, name);
        await page.keyboard.press("Escape");
      }

      await app.view("Schema");
      await app.select("Client").selectOption("vscode");
      await app.load("{ broken");
      await app.view("Schema");
      await audit(page, "Broken catalog, blocked tool");
    });

    test("axe finds nothing in a rejected result or an explained error", async ({ app, page }) => {
      await app.menu("Examples", "A rejected result");
      await app.expectOutcome("blocked");
      await page.locator("[data-testid=payload] .mtk1").first().waitFor({ state: "attached" });
      await audit(page, "Result");
      await app.paste("Error: tool parameters array type must have items.");
      await page.getByText("It means").waitFor();
      await audit(page, "Error with no catalog");
      await app.open([toolOf("plan_bed", { plants: { type: "array" } })]);
      await page.locator("[data-testid=fix-preview] .line-ok").first().waitFor({ state: "attached" });
      await audit(page, "Error with its fix");
    });
  });
}
