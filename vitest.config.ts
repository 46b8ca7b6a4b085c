import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

const SOURCE = join(import.meta.dirname, "src");

/** The unit tests that replace a module or a global. They cannot share a process with other files. */
const mocking = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".test.ts") && !file.startsWith("cli"))
  .filter((file) => /vi\.(mock|doMock|resetModules|stub)/.test(readFileSync(join(SOURCE, file), "utf8")))
  .map((file) => `src/${file.replaceAll("\\", "/")}`);

export default defineConfig({
  test: {
    testTimeout: 60_000,
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["src/**/*.test.ts"],
          exclude: ["src/cli/**", ...mocking],
          // Loading the engine takes longer than most test files do, so each worker loads it once.
          isolate: false,
        },
      },
      { extends: true, test: { name: "isolated", include: mocking } },
      {
        extends: true,
        test: {
          name: "cli",
          include: ["src/cli/**/*.test.ts"],
          globalSetup: "src/cli/testing/global-setup.ts",
        },
      },
    ],
  },
});
