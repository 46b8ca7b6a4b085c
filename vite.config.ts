import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { compactUnicodeTables } from "./build/compact-unicode-tables.ts";
import { contentSecurityPolicy } from "./build/content-security-policy.ts";
import { crashOnFailedImport } from "./build/failed-imports.ts";
import { licensePlugins } from "./build/licenses.ts";
import { sandboxPlugin } from "./build/sandbox-plugin.ts";

const fromRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const licenses = licensePlugins("licenses.txt");

export default defineConfig({
  base: "./",
  plugins: [react(), contentSecurityPolicy(), sandboxPlugin(licenses.collect), licenses.write()],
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
