import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import manifest from "./package.json" with { type: "json" };

/** The CLI and the library. */
export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  publicDir: false,
  // What is not installed with the package is built into it.
  ssr: {
    noExternal: true,
    external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/node",
    license: { fileName: "third-party-licenses.md" },
    rolldownOptions: {
      input: {
        cli: "src/cli/main.ts",
        "engine-thread": "src/runtime/engine.thread.ts",
        index: "src/index.ts",
        zod: "src/zod.ts",
      },
      // One folder for all chunks, so that each finds the thread's entry and the site by the same path.
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
