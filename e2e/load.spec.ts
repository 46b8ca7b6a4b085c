import { mcpServer } from "./support/mcp-server.ts";
import { EXAMPLE, toolOf } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

const SHEARS = { tools: [toolOf("trim_hedge", { height: { type: "number" } }), toolOf("mow_lawn", {})] };

test("a catalog pasted over an example does not keep its converter", async ({ app }) => {
  await app.view("Catalog");
  await app.replaceText("catalog-editor", JSON.stringify(SHEARS));
  await expect(app.tools).toHaveText([/trim_hedge/, /mow_lawn/]);
  await expect(app.select("Converter")).toHaveValue("none");
});

test("broken JSON gets its line and column and no verdict; fixed after a reload, it keeps its name and has no converter", async ({
  app,
  page,
}) => {
  await app.load('{\n  "tools": [\n    { "name": "a" "inputSchema": {} }\n  ]\n}');
  await expect(app.error).toContainText("Line 3, column 19");
  await app.expectNoVerdict("cannot be read");
  await app.view("Summary");
  await expect(page.getByRole("tabpanel")).toHaveText("No summary until the catalog can be read");
  await page.reload();
  await app.button("Show it").click();
  await app.replaceText("catalog-editor", JSON.stringify(SHEARS));
  await expect(app.error).toHaveCount(0);
  await expect(app.tools).toHaveText([/trim_hedge/, /mow_lawn/]);
  await expect(page.getByRole("heading", { name: "mine.json" })).toBeVisible();
  await expect(app.select("Converter")).toHaveValue("none");
});

test("a pattern that backtracks without end stops only its own tool, with a message", async ({
  app,
  page,
}) => {
  // The test waits out the time limit several times, so the page's timers run at double speed.
  await page.evaluate(() => {
    const { setTimeout } = window;
    Object.assign(window, {
      setTimeout: (run: () => void, delay = 0, ...args: unknown[]) => setTimeout(run, delay / 2, ...args),
    });
  });
  const slow = toolOf("slow", {
    code: { type: "string", pattern: "^(a+)+$", default: `${"a".repeat(50)}!` },
  });
  await app.load({ tools: [toolOf("quick", {}), slow, toolOf("last", {})] });
  await expect(app.tools.last().getByRole("img")).toHaveAccessibleName("no errors or warnings of its own");
  await expect(await app.finding("analysis/stopped")).toContainText(/stopped after/i);

  await app.tool("slow");
  await app.replaceText("payload", JSON.stringify({ code: `${"a".repeat(50)}!` }));
  await expect(app.error).toContainText("backtracks");
  await app.tool("quick");
  await app.expectOutcome("delivered");
});

test("a long list is virtual and searchable", async ({ app, page }) => {
  await app.load(Array.from({ length: 2000 }, (_, n) => toolOf(`tool_${n}`, {})));
  await expect(page.getByText("2,000 tools")).toBeVisible();
  expect(await app.tools.count()).toBeLessThan(100);
  await page.getByRole("searchbox").fill("1999");
  await expect(app.tools).toHaveText([/tool_1999/]);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "tool_1999" })).toBeVisible();
  await app.load(SHEARS, "other.json");
  await expect(app.tools).toHaveCount(2);
});

test("markup in names and descriptions stays text", async ({ app, page }) => {
  const markup = "<img src=x onerror=alert(1)> ![i](i.png) `";
  await app.load({
    tools: [
      {
        ...toolOf(markup, { [markup]: { type: "object", description: markup } }, { required: [markup] }),
        description: markup,
      },
    ],
  });
  await app.select("Converter").selectOption("opaque");
  await expect(app.tools).toContainText(markup);
  await page.locator("[data-side=after] .callout").first().waitFor();
  await page
    .locator("[data-side=after] .view-line", { hasText: "onerror" })
    .first()
    .hover({ position: { x: 80, y: 8 } });
  await expect(page.locator(".monaco-hover:visible")).toContainText("<img src=x");
  await expect(page.locator("img, .monaco-hover a")).toHaveCount(1);
  for (const view of ["Tree", "Overview", "Summary", "Review"]) {
    await app.view(view);
    await expect(page.getByRole("tabpanel")).toContainText("<img src=x");
    await expect(page.locator("img")).toHaveCount(1);
  }
});

test("a URL gives a catalog file or a server's list, and a CORS error gives the command", async ({
  app,
  page,
  listen,
  browserErrors,
}) => {
  const server = mcpServer(() => SHEARS);
  const { url } = await listen((request, response) => {
    if (request.url === "/closed") response.end();
    else if (request.url === "/tools.json")
      response.setHeader("Access-Control-Allow-Origin", "*").end(EXAMPLE);
    else server(request, response);
  });
  const open = async (kind: string, path: string) => {
    await app.menu("Open", "Server or URL");
    await app.button(kind).click();
    await page.getByRole("textbox", { name: /^URL/ }).fill(url + path);
    await app.button("Load").click();
  };
  await open("MCP server", "/mcp?key=hush");
  await expect(app.tools).toHaveText([/trim_hedge/, /mow_lawn/]);
  await expect(page.locator("main")).not.toContainText("hush");
  await open("Catalog file", "/tools.json");
  await expect(app.tools).toHaveCount(6);
  await open("MCP server", "/closed");
  await expect(app.error).toContainText(`wiretype --url '${url}/closed'`);
  // These requests to another origin are intended, and the browser logs the CORS error.
  browserErrors.length = 0;
});
