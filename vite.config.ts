import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { compactUnicodeTables } from "./build/compact-unicode-tables.ts";
import { contentSecurityPolicy } from "./build/content-security-policy.ts";
import { crashOnFailedImport } from "./build/failed-imports.ts";
import { licensePlugins } from "./build/licenses.ts";
import { sandboxPlugin } from "./build/sandbox-plugin.ts";

const fromRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

function versionAt(folder: string): string {
  return (JSON.parse(readFileSync(fromRoot(`${folder}/package.json`), "utf8")) as { version: string })
    .version;
}

const licenses = licensePlugins("licenses.txt");

export default defineConfig({
  base: "./",
  plugins: [react(), contentSecurityPolicy(), sandboxPlugin(licenses.collect), licenses.write()],
  define: {
    __VERSIONS__: JSON.stringify({
      wiretype: versionAt("."),
      zod: versionAt("node_modules/zod"),
      sdk: {
        1: versionAt("node_modules/@modelcontextprotocol/sdk"),
        2: versionAt("node_modules/@modelcontextprotocol/server"),
      },
    }),
  },
  resolve: {
    alias: [{ find: /^.*\/validation\/ajv-provider\.js$/, replacement: fromRoot("build/no-ajv.ts") }],
  },
  // The scan does not look into workers, and a dependency found late reloads the page.
  optimizeDeps: { entries: ["index.html", "src/runtime/engine.worker.ts"] },
  worker: {
    format: "es",
    plugins: () => [crashOnFailedImport(), compactUnicodeTables(), licenses.collect()],
  },
  build: {
    outDir: "dist/site",
    // Inlined fonts would need `data:` in the policy.
    assetsInlineLimit: 0,
    // Monaco is one large chunk, loaded after the first verdict.
    chunkSizeWarningLimit: 5000,
    reportCompressedSize: false,
  },
});
