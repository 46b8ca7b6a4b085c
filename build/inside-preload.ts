import { fileURLToPath } from "node:url";
import { build, type Plugin, type Rolldown } from "vite";

/**
 * Builds the preload of `--inside` as one CommonJS file. Node also runs a `--require` preload in its loader thread,
 * where an ES module crashes Node 22.19 to 22.22 and 24.11.
 */
export function insidePreload(): Plugin {
  return {
    name: "wiretype:inside-preload",
    async generateBundle() {
      const { output } = (await build({
        configFile: false,
        logLevel: "error",
        publicDir: false,
        ssr: { noExternal: true },
        build: {
          ssr: fileURLToPath(new URL("../src/inside/preload.ts", import.meta.url)),
          target: "node20",
          write: false,
          rolldownOptions: { output: { format: "cjs" } },
        },
      })) as Rolldown.RolldownOutput;
      this.emitFile({ type: "asset", fileName: "inside-preload.cjs", source: output[0].code });
    },
  };
}
