// Retakes the README's pictures from the production build.
import { withSite } from "./built-site.ts";

await withSite(async (url, browser) => {
  for (const colorScheme of ["light", "dark"] as const) {
    const page = await browser.newPage({
      colorScheme,
      viewport: { width: 1280, height: 800 },
      deviceScaleFactor: 1.5,
    });
    await page.goto(url);
    for (const drawn of [".callout", ".line-error", "[data-testid=payload] .view-line"])
      await page.locator(drawn).first().waitFor();
    await page.getByRole("progressbar").waitFor({ state: "detached" });
    await page.screenshot({ path: `docs/playground-${colorScheme}.png` });
  }
});
