import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { type BrowserContext, test as base, expect } from "@playwright/test";
import { Playground } from "./playground.ts";

interface Fixtures {
  /** Console errors, uncaught errors and requests to other origins. Any that a test leaves here fail it. */
  browserErrors: string[];
  /** The playground on its first screen. */
  app: Playground;
  /** Opens an address in a fresh context, as someone else would. */
  visit(url: string): Promise<Playground>;
  /** Starts a loopback server that ends with the test. */
  listen(handler: RequestListener): Promise<{ url: string; server: Server }>;
}

function watch(context: BrowserContext, origin: string, browserErrors: string[]) {
  context.on("console", (message) => message.type() === "error" && browserErrors.push(message.text()));
  context.on("weberror", (error) => browserErrors.push(String(error.error().stack)));
  context.on("request", (request) => {
    const url = request.url();
    if (/^(http|ws)/.test(url) && new URL(url).origin !== origin) browserErrors.push(`Request to ${url}`);
  });
}

export const test = base.extend<Fixtures>({
  browserErrors: [
    async ({ context, baseURL }, use) => {
      const browserErrors: string[] = [];
      watch(context, new URL(baseURL as string).origin, browserErrors);
      await use(browserErrors);
      expect(browserErrors).toEqual([]);
    },
    { auto: true },
  ],
  app: async ({ page }, use) => {
    await page.goto("./");
    const app = new Playground(page);
    await app.expectOutcome("altered");
    await use(app);
  },
  visit: async ({ browser, baseURL, browserErrors }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (url) => {
      const context = await browser.newContext();
      contexts.push(context);
      watch(context, new URL(url === "about:blank" ? "./" : url, baseURL).origin, browserErrors);
      const page = await context.newPage();
      await page.goto(url);
      return new Playground(page);
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  listen: async ({}, use) => {
    const servers: Server[] = [];
    await use(async (handler) => {
      const server = createServer(handler).listen(0, "127.0.0.1");
      servers.push(server);
      await once(server, "listening");
      return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, server };
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});

export { expect };
