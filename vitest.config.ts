import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { delayOptimization } from "./src/runtime/jit.ts";

// For the process that transforms the source.
delayOptimization();

const SOURCE = join(import.meta.dirname, "src");

/** The unit tests that replace a module or a global. They cannot share a process with other files. */
const mocking = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".test.ts") && !file.startsWith("cli"))
  .filter((file) => /vi\.(mock|doMock|resetModules|stub)/.test(readFileSync(join(SOURCE, file), "utf8")))
  .map((file) => `src/${file.replaceAll("\\", "/")}`);

const common = {
  testTimeout: 60_000,
  // The default of one second is too short on a busy machine.
  expect: { poll: { timeout: 10_000 } },
  // By default one core stays idle, which is half of a small machine.
  maxWorkers: "100%",
  // Most objects die young, and a large young generation frees them without copying.
  execArgv: ["--min-semi-space-size=32", "--max-semi-space-size=32"],
  // No test uses TLS, and reading the certificates doubles the time that Node takes to start.
  env: { NODE_EXTRA_CA_CERTS: "" },
  setupFiles: ["src/runtime/testing/setup.ts"],
};

export default defineConfig({
  test: {
    ...common,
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
        extends: "./vite.config.ts",
        test: {
          ...common,
          name: "ui",
          include: ["src/ui/**/*.test.tsx"],
          environment: "happy-dom",
          setupFiles: [...common.setupFiles, "src/ui/testing/setup.ts"],
          // Not `vi.mock`, which gives the real module to the second of two concurrent imports.
          alias: { "../../sandbox/frame.ts": join(SOURCE, "sandbox/testing/in-process.ts") },
          isolate: false,
        },
      },
      {
        extends: true,
        test: {
          name: "cli",
          include: ["src/cli/**/*.test.ts"],
          globalSetup: "src/cli/testing/global-setup.ts",
          // These tests often wait for a process or a time limit. Another number of workers needs its own group.
          maxWorkers: availableParallelism() + 1,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
