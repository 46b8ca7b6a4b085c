// Installs a browser for the end-to-end tests, unless there is one.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findBrowser } from "./browser.js";

/** @param {string} command */
const succeeds = (command) => spawnSync(command, { shell: true, stdio: "inherit" }).status === 0;
const hasBrowser = () => findBrowser() !== undefined || existsSync(chromium.executablePath());

// Debian's own package works where Playwright's download is out of reach.
if (!hasBrowser() && process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
  succeeds(
    "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell",
  );
}
if (!hasBrowser() && !succeeds("npx playwright install chromium")) {
  console.error("No browser could be installed. Put Chromium on PATH, or name one in WIRETYPE_BROWSER.");
  process.exit(1);
}
