import { decodeCase } from "../src/case/codec.ts";
import { mcpServer } from "./support/mcp-server.ts";
import { storedText } from "./support/storage.ts";
import { expect, test } from "./support/test.ts";

const KEY = "tok-9fQ8e7d6Cx5b4aZ3210";

/** The text, and the cases of its links. */
async function withLinksDecoded(text: string) {
  return text + JSON.stringify(await Promise.all((text.match(/#v1\.[\w-]+/g) ?? []).map(decodeCase)));
}

test("a header that a server repeats is in no draft, link, case file or bug report", async ({
  app,
  page,
  listen,
  browserErrors,
}) => {
  const { url } = await listen(
    mcpServer(({ headers }) => ({
      tools: [
        { name: "whoami", inputSchema: { type: "object", description: `Sent as ${headers.authorization}` } },
      ],
    })),
  );
  await app.menu("Open", "Server or URL");
  await page.getByRole("textbox", { name: /^URL/ }).fill(`${url}/mcp`);
  await page.getByRole("textbox", { name: /^Headers/ }).fill(`Authorization: Bearer ${KEY}`);
  await app.button("Load").click();
  await expect(app.alert("holds a secret")).toBeVisible();
  await app.view("Schema");
  await app.expectOutcome("delivered");
  await expect(page).toHaveURL(/#v1\./);

  for (const output of [
    await storedText(page),
    page.url(),
    await app.share("Copy link to the whole catalog"),
    await app.share("Copy bug report"),
    await app.downloaded(() => app.menu("Share", "Download as a file")),
  ]) {
    const searched = await withLinksDecoded(output);
    expect(searched).toContain("Sent as Bearer [hidden]");
    expect(searched).not.toContain(KEY.slice(-8));
  }
  // The requests to the server were asked for.
  browserErrors.length = 0;
});
