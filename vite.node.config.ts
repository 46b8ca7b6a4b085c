import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { compactUnicodeTables } from "./build/compact-unicode-tables.ts";
import { insidePreload } from "./build/inside-preload.ts";
import { licensePlugins } from "./build/licenses.ts";
import { privateZod } from "./build/private-zod.ts";
import { settingsSchema } from "./build/settings-schema.ts";

/** The CLI and the library, with all that they use built in, so that they install beside any zod or SDK. */
export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  publicDir: false,
  plugins: [
    privateZod(),
    compactUnicodeTables(),
    settingsSchema(),
    insidePreload(),
    licensePlugins("licenses.txt").write(),
  ],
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
        // Stack traces keep the names of functions.
        keepNames: true,
      },
    },
  },
});
