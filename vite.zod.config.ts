import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

/** `wiretype/zod`, as one file beside the CLI. Its schemas go into the host's server, so it uses the host's zod. */
export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  publicDir: false,
  ssr: { noExternal: true, external: ["zod"] },
  build: {
    ssr: "src/zod.ts",
    target: "node20",
    outDir: "dist/node",
    emptyOutDir: false,
    license: { fileName: "third-party-licenses-zod.md" },
  },
});
