import { expect, test } from "./support/test.ts";

test("the page links to a notice for every package in the site", async ({ app, page }) => {
  const href = await app.page.getByRole("link", { name: "Third-party licences" }).getAttribute("href");
  const notices = await (await page.request.get(new URL(href ?? "", page.url()).href)).text();
  const bundled = process.env.WIRETYPE_PACKAGES?.split(" ") ?? [];
  // One each from the page, a worker and a style sheet.
  expect(bundled).toEqual(expect.arrayContaining(["react", "yaml", "@fontsource-variable/inter"]));
  expect(bundled.filter((name) => !notices.includes(`\n${name} `))).toEqual([]);
  for (const text of ["SIL Open Font License", "nodejs path library", "DOMPurify", "Codicons"])
    expect(notices).toContain(text);
});
