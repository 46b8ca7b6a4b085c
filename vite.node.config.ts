import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { compactUnicodeTables } from "./build/compact-unicode-tables.ts";
import { insidePreload } from "./build/inside-preload.ts";
import { licensePlugins } from "./build/licenses.ts";
import { privateZod } from "./build/private-zod.ts";
import { settingsSchema } from "./build/settings-schema.ts";
import { startupChunks } from "./build/startup-chunks.ts";

const inRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The CLI and the library, with all that they use built in, so that they install beside any zod or SDK. */
export default defineConfig({
  root: inRoot("."),
  publicDir: false,
  plugins: [
    privateZod(),
    compactUnicodeTables(),
    settingsSchema(),
    insidePreload(),
    licensePlugins("licenses.txt").write(),
  ],
  // We use only its test for a byte order mark. Its entry for Node would load 170 kB of tables at every start.
  resolve: {
    alias: {
      "@exodus/bytes/encoding-browser.js": inRoot("node_modules/@exodus/bytes/encoding-browser.browser.js"),
    },
  },
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/node",
    minify: true,
    rolldownOptions: {
      input: {
        cli: "src/cli/main.ts",
        "engine-thread": "src/runtime/engine.thread.ts",
        index: "src/index.ts",
        "inside-hooks": "src/inside/module-hooks.ts",
      },
      output: {
        // One folder for all chunks, so that each finds the thread's entry and the site by the same path.
        chunkFileNames: "[name]-[hash].js",
        codeSplitting: startupChunks(inRoot("src")),
        // Stack traces keep the names of functions.
        keepNames: true,
      },
    },
  },
});
