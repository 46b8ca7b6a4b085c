/** Usage: npm run check:zod [-- VERSION…]. Runs toZod's tests on the oldest and the newest zod that it supports. */
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import spawn from "cross-spawn";
import { startVitest } from "vitest/node";
import { OLDEST_ZOD } from "../src/engine/to-zod/zod/version.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const asked = process.argv.slice(2);

for (const range of asked.length > 0 ? asked : [`${OLDEST_ZOD.major}.${OLDEST_ZOD.minor}.0`, "latest"]) {
  const folder = mkdtempSync(join(tmpdir(), "wiretype-zod-"));
  try {
    const install = ["install", "--prefix", folder, "--no-audit", "--no-fund", "--silent", `zod@${range}`];
    assert.equal(spawn.sync("npm", install, { stdio: "inherit" }).status, 0, `zod@${range} did not install.`);
    const zod = join(folder, "node_modules/zod");
    console.log(`zod ${JSON.parse(readFileSync(join(zod, "package.json"), "utf8")).version}`);
    // It sets the exit code. The SDKs are inlined, so that the alias reaches them too.
    const vitest = await startVitest("test", ["src/engine/to-zod"], {
      root: ROOT,
      run: true,
      // The options below would not reach the projects of the config file.
      config: false,
      testTimeout: 60_000,
      reporters: "dot",
      alias: [{ find: /^zod(\/.+)?$/, replacement: `${zod}$1/index.js` }],
      server: { deps: { inline: [/@modelcontextprotocol/] } },
    });
    await vitest.close();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
