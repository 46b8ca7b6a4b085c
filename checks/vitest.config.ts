import { join } from "node:path";
import { defineConfig } from "vitest/config";

/** The checks are slow, and need other people's data or the network, so `npm test` does not run them. */
export default defineConfig({
  root: join(import.meta.dirname, ".."),
  test: {
    name: "checks",
    include: ["checks/*.test.ts"],
    testTimeout: 900_000,
    hookTimeout: 900_000,
    maxWorkers: "100%",
    // The figures are printed as they are, with no heading above each.
    disableConsoleIntercept: true,
  },
});
