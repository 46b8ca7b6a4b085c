import { CONVERTER_STARTERS, SERVER_STARTERS } from "../src/sandbox/starters.ts";
import type { Playground } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

const LOOSE = CONVERTER_STARTERS.opaque.replace(
  /(variants\) return|"object":\s+return) z\.unknown\(\)/g,
  "$1 z.looseObject({})",
);

async function run(app: Playground, code: string) {
  await app.page.getByTestId("own-code").click();
  await app.button("Converter A").click();
  await app.replaceText("own-code-pane", code);
  await app.button("Run").click();
}

test("opaque, edited into the fix, delivers one call and rejects another; a link runs only after Run", async ({
  app,
  page,
  visit,
}) => {
  await page.getByTestId("own-code").click();
  await expect(app.select("Start from")).toHaveValue("opaque");
  await app.button("Run").click();
  await expect(app.select("Converter")).toHaveValue("own");
  await app.expectOutcome("altered");
  await run(app, LOOSE);
  await app.expectOutcome("delivered");
  await app.tool("insert_content");
  await app.expectOutcome("rejected", "content");

  const other = await visit(await app.share("Copy link to the whole catalog"));
  await expect(other.page.getByTestId("own-code-pane")).toContainText("looseObject");
  await expect(other.page.getByRole("region", { name: "Verdict" })).toContainText("has not run yet");
  await expect(other.page.locator("iframe")).toHaveCount(0);
  await other.button("Run").click();
  await other.expectOutcome("rejected", "content");
  await other.tool("add_comment");
  await other.expectOutcome("delivered");
});

test("a server is recognised in a converter's slot, and its findings lead to their lines", async ({
  app,
  page,
}) => {
  const [{ code }] = SERVER_STARTERS;
  await run(app, `#!/usr/bin/env node\n${code}`);
  await expect(app.tools).toHaveText([/create_note/]);
  await expect(app.button("Server")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByTestId("own-code-pane")).toContainText("ran with zod 4 and SDK 1.x");

  const card = await app.finding("zod/keys-stripped");
  await expect(card).toContainText("z.object({}).catchall(z.unknown())");
  await expect(app.button("Fix all…")).toHaveCount(0);
  const line = code.split("\n").findIndex((text) => text.includes("labels:")) + 2;
  await app.button(`line ${line}`, card).first().click();
  await expect(page.getByTestId("own-code-pane")).toContainText("z.object({})");

  await app.replaceText("payload", '{"title": "a", "slug": "two words", "labels": {}}');
  await app.expectOutcome("rejected", "slug");
});

test("pasted code cannot read the page's storage", async ({ app, page }) => {
  await page.evaluate(async () => {
    localStorage.setItem("secret", "tulip");
    await (await caches.open("tulip")).put("./tulip", new Response("tulip"));
  });
  const code = `const seen = ["origin " + self.origin];
const reads = { localStorage: () => localStorage.secret, parent: () => parent.localStorage.secret, indexedDB: () => indexedDB.open("x"), caches: () => caches.keys() };
for (const [name, read] of Object.entries(reads)) {
  try { seen.push(name + " gave " + read()); } catch { seen.push(name + " rejected"); }
}
throw new Error(seen.join(", "));`;
  await run(app, code);
  await expect(app.error).toContainText(
    "origin null, localStorage rejected, parent rejected, indexedDB rejected, caches rejected",
  );
  await expect(app.error).toContainText("Line 6");
});

test("pasted code cannot reach a server that the page can", async ({ app, page, listen, browserErrors }) => {
  const { url, server } = await listen((_, response) =>
    response.setHeader("Access-Control-Allow-Origin", "*").end(),
  );
  let connections = 0;
  server.on("connection", () => connections++);
  const code = `const url = ${JSON.stringify(url)};
const tries = [
  () => fetch(url, { mode: "no-cors" }).catch(() => {}),
  () => { const request = new XMLHttpRequest(); request.open("GET", url, false); request.send(); },
  () => new WebSocket(url.replace("http", "ws")),
  () => new EventSource(url),
  () => importScripts(url + "/a.js"),
  () => new Function("url", "return import(url)")(url + "/b.js").catch(() => {}),
];
for (const attempt of tries) try { attempt(); } catch {}
export default () => z.unknown();`;
  await run(app, code);
  await expect(app.select("Converter")).toHaveValue("own");
  await app.findings();
  expect(connections).toBe(0);

  await page.evaluate((address) => fetch(address), url);
  expect(connections).toBeGreaterThan(0);
  // The browser logs each request that it blocks.
  browserErrors.length = 0;
});

test("an endless loop is stopped while the page stays usable and the draft intact", async ({ app, page }) => {
  await run(app, "while (true) {} // spinning\nexport default () => z.unknown();");
  await app.tool("delete_blocks");
  await app.expectOutcome("delivered");
  await expect(app.error).toContainText(/stopped/i);
  await page.reload();
  await expect(page.getByTestId("own-code-pane")).toContainText("spinning");
  await run(app, LOOSE);
  await expect(app.select("Converter")).toHaveValue("own");
});
