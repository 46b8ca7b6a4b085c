import { defineConfig } from "vitest/config";

/** For zod.test.ts: toZod's tests, with the zod in ZOD_FOLDER. */
export default defineConfig({
  test: {
    include: ["src/engine/to-zod/**/*.test.ts"],
    testTimeout: 60_000,
    alias: [{ find: /^zod(\/.+)?$/, replacement: `${process.env.ZOD_FOLDER}$1/index.js` }],
    // Inlined, so that the alias reaches the SDKs too.
    server: { deps: { inline: [/@modelcontextprotocol/] } },
  },
});
