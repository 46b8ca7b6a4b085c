import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Browser, chromium } from "@playwright/test";
import { build, type InlineConfig, type Plugin, preview } from "vite";
import { findBrowser, QUIET_FLAGS } from "./browser.js";

const root = fileURLToPath(new URL("..", import.meta.url));

export interface Site {
  url: string;
  close(): Promise<void>;
}

/** Vite would compress Monaco again for every page that a test opens. */
const uncompressed: Plugin = {
  name: "uncompressed",
  configurePreviewServer({ middlewares }) {
    middlewares.use((request, _, next) => {
      delete request.headers["accept-encoding"];
      next();
    });
  },
};

/** Builds the page and serves it from a sub-path on a free port, as a static host would. */
export async function serveBuiltSite(config: InlineConfig = {}): Promise<Site> {
  await build({ root, logLevel: "warn", ...config });
  const server = await preview({
    root,
    base: "/some/path/",
    build: config.build,
    plugins: [uncompressed],
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { url: server.resolvedUrls?.local[0] as string, close: () => server.close() };
}

/** Calls `use` with the built page's address and a browser, and closes both afterwards. */
export async function withSite<T>(use: (url: string, browser: Browser) => Promise<T>): Promise<T> {
  // Not in `dist`, which the package check rebuilds at the same time.
  const outDir = mkdtempSync(join(tmpdir(), "wiretype-site-"));
  const site = await serveBuiltSite({ build: { outDir, emptyOutDir: true } });
  const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_FLAGS });
  try {
    return await use(site.url, browser);
  } finally {
    await browser.close();
    await site.close();
    rmSync(outDir, { recursive: true });
  }
}
