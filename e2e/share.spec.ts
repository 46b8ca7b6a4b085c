import { readFileSync } from "node:fs";
import { decodeCase } from "../src/case/codec.ts";
import { CONVERTER_STARTERS } from "../src/sandbox/starters.ts";
import { CANARY, noteLog } from "../src/ui/testing/log.ts";
import { type Playground, toolOf } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

const FROZEN = JSON.parse(readFileSync("e2e/frozen/version-1.json", "utf8"));
const MINE = { tools: [toolOf("plant_bulbs", { depth: { type: "integer" } }), toolOf("water_bulbs", {})] };

test("a link opens the same case in a fresh context, whole or cut to one tool", async ({ app, visit }) => {
  await app.tool("style_block");
  await app.select("Converter").selectOption("loose-object");
  await app.replaceText("payload", '{ "blockId": "b", "highlight": null }');
  await app.expectOutcome("rejected", "highlight");
  for (const [item, tools] of [
    ["Copy link to the whole catalog", 6],
    ["Copy link to this tool", 1],
  ] as const) {
    const other = await visit(await app.share(item));
    await other.expectOutcome("rejected", "highlight");
    await expect(other.tools).toHaveCount(tools);
    await other.page.close();
  }
});

for (const { about, fragment, outcome, words, tools } of FROZEN.links) {
  test(`a frozen version 1 link opens: ${about}`, async ({ visit }) => {
    const app = await visit(`./#${fragment}`);
    await app.expectOutcome(outcome, words);
    await expect(app.tools).toHaveCount(tools);
    await expect(app.alert("made with Wiretype 0.0.1")).toBeVisible();
  });
}

test("a frozen version 1 draft opens", async ({ page }) => {
  await page.addInitScript((stored) => Object.assign(localStorage, stored), FROZEN.localStorage);
  await page.goto("./");
  await expect(page.getByRole("heading", { name: "kiln.json" })).toBeVisible();
  await expect(page.getByTestId("call-outcome")).toHaveAttribute("data-outcome", "altered");
});

test("a reload loses nothing, even right after an edit", async ({ app, page }) => {
  await app.load(MINE);
  await app.select("Client").selectOption("codex");
  await app.replaceText("payload", '{ "depth": "deep" }');
  await page.reload();
  await app.expectOutcome("rejected", "depth");
  await expect(app.select("Client")).toHaveValue("codex");
});

test("storage that is switched off is reported, and the address still survives a reload", async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    for (const area of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("Denied", "SecurityError");
        },
      });
    }
  });
  await page.reload();
  await app.load(MINE);
  await expect(app.alert("could not be saved")).toBeVisible();
  await expect(page).toHaveURL(/#v1\./);
  await page.reload();
  await expect(app.tools).toHaveText([/plant_bulbs/, /water_bulbs/]);
});

/** Runs the source of a copied Playwright test, as it is, in a fresh profile. */
async function runCopiedTest(source: string, visit: (url: string) => Promise<Playground>) {
  const { page } = await visit("about:blank");
  let body: ((fixtures: object) => Promise<void>) | undefined;
  new Function("test", "expect", source.replace(/^import .*/, ""))((_: string, run: typeof body) => {
    body = run;
  }, expect);
  await body?.({ page });
  return page;
}

test("the copied Playwright tests of a call and of the overview pass as they are", async ({ app, visit }) => {
  const page = await runCopiedTest(await app.share("Copy as Playwright test"), visit);
  await expect(page.getByTestId("call-outcome")).toContainText("target lost its type");
  await page.close();
  await app.view("Overview");
  const other = await runCopiedTest(await app.share("Copy as Playwright test"), visit);
  await expect(other.getByTestId("catalog-summary")).toContainText("add_comment");
});

test("a review survives a reload, and its link and test open it in a fresh profile", async ({
  app,
  page,
  visit,
}) => {
  const loose = CONVERTER_STARTERS.opaque.replace(
    /(variants\) return) z\.unknown\(\)/,
    "$1 z.looseObject({})",
  );
  await page.getByTestId("own-code").click();
  await app.button("Run").click();
  await expect(app.select("Converter")).toHaveValue("own");
  await app.button("Converter B").click();
  await app.replaceText("own-code-pane", loose);
  await app.button("Compare A with B").click();
  await expect(page.getByTestId("review")).toContainText("Major release");

  await app.view("Own code");
  await page.reload();
  await app.button("Run").click();
  await app.expectOutcome("delivered");
  await app.view("Review");
  await expect(page.getByTestId("review-broke")).toContainText("insert_content");

  const other = await visit(await app.share("Copy link to this review"));
  await other.button("Run").click();
  await expect(other.page.getByTestId("review")).toContainText(/Major release.*insert_content.*add_comment/);
  await expect(other.verdict).toHaveCount(0);
  await other.page.close();
  const tested = await runCopiedTest(await app.share("Copy as Playwright test"), visit);
  await expect(tested.getByTestId("review")).toContainText("Major release");

  await app.view("Overview");
  await expect(app.button(/^add_comment, Your converter A: \d/)).toBeVisible();
});

test("a link holds the code as it ran, and nothing that is not in use, also offline", async ({
  app,
  page,
  context,
  browserErrors,
}) => {
  const linked = async () => (await decodeCase(await app.share("whole catalog"))).state;
  await app.load([toolOf("private_tool", {})]);
  await page.getByTestId("own-code").click();
  await app.button("zod schema").click();
  await app.replaceText("own-code-pane", 'import { z } from "zod";\nexport const gate = z.object({});');
  await app.button("Run").click();
  await app.expectOutcome("delivered");
  await app.append("own-code-pane", " // later");
  await expect(app.verdict).toContainText("before its last edit");
  expect(JSON.stringify(await linked())).not.toMatch(/private_tool|later/);

  await app.menu("Examples", "A lost type");
  await app.expectOutcome("altered");
  await context.setOffline(true);
  expect((await linked()).code).toEqual({});
  // The browser logs each script that the editor then fails to fetch.
  await page.close();
  browserErrors.length = 0;
});

test("a dropped log leads to its rejected result, and to a link without its text", async ({
  app,
  page,
  visit,
}) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "notes.jsonl"));
    return transfer;
  }, noteLog());
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await page.locator("[data-cause=result-mismatch]").getByTestId("show-example").click();
  await app.expectOutcome("blocked", "savedAt");
  await expect(page.getByTestId("step-2")).toContainText(CANARY);

  const link = await app.share("Copy link to this tool");
  expect(JSON.stringify(await decodeCase(link))).not.toContain(CANARY);
  await (await visit(link)).expectOutcome("blocked", "savedAt");

  await page.reload();
  await expect(page.getByTestId("step-2")).toContainText(CANARY);
  expect(new URL(page.url()).hash).toBe("");
});
