import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { licensePlugins } from "./build/licenses.ts";

/** `wiretype/zod`, as one file beside the CLI. Its schemas go into the host's server, so it uses the host's zod. */
export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  publicDir: false,
  plugins: [licensePlugins("licenses-zod.txt").write()],
  ssr: { noExternal: true, external: ["zod"] },
  build: {
    ssr: "src/zod.ts",
    target: "node20",
    outDir: "dist/node",
    emptyOutDir: false,
  },
});
