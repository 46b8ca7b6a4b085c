import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { build, type Plugin, type ResolvedConfig, type Rolldown } from "vite";
import { FRAME_FILE } from "../src/sandbox/protocol.ts";

const RUNTIME_ID = "virtual:sandbox-runtime";

/**
 * Makes the sandbox's two parts: the frame's document, and the worker's script as a string. Both are self-contained,
 * because an opaque origin cannot load modules from a static host, and its policy lets it load nothing at all.
 */
export function sandboxPlugin(collectLicenses: () => Plugin): Plugin {
  let config: ResolvedConfig;
  let frame: Promise<string> | undefined;
  const frameDocument = (): Promise<string> => {
    frame ??= bundle("frame-entry.ts", config, collectLicenses()).then(({ code }) => documentFor(code));
    return frame;
  };

  return {
    name: "wiretype:sandbox",
    configResolved(resolved) {
      config = resolved;
    },
    resolveId: (id) => (id === RUNTIME_ID ? `\0${RUNTIME_ID}` : undefined),
    async load(id) {
      if (id !== `\0${RUNTIME_ID}`) return undefined;
      const { code, moduleIds } = await bundle("worker-entry.ts", config, collectLicenses());
      for (const file of moduleIds) if (file.startsWith(`${config.root}/src/`)) this.addWatchFile(file);
      return `export default ${JSON.stringify(code)};`;
    },
    configureServer(server) {
      server.middlewares.use(`/${FRAME_FILE}`, (_request, response, next) => {
        frameDocument().then((html) => response.setHeader("Content-Type", "text/html").end(html), next);
      });
    },
    async generateBundle() {
      this.emitFile({ type: "asset", fileName: FRAME_FILE, source: await frameDocument() });
    },
  };
}

async function bundle(entry: string, config: ResolvedConfig, plugin: Plugin): Promise<Rolldown.OutputChunk> {
  const result = await build({
    configFile: false,
    root: config.root,
    logLevel: "error",
    publicDir: false,
    plugins: [plugin],
    resolve: { alias: config.resolve.alias.filter(({ find }) => !String(find).includes("@vite")) },
    build: {
      write: false,
      modulePreload: false,
      reportCompressedSize: false,
      rolldownOptions: {
        input: fileURLToPath(new URL(`../src/sandbox/${entry}`, import.meta.url)),
        output: { format: "iife" },
      },
    },
  });
  return (result as Rolldown.RolldownOutput).output[0];
}

function documentFor(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${hash}' 'unsafe-eval'; worker-src blob:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <meta http-equiv="Content-Security-Policy" content="${policy}" />
  <title>Wiretype sandbox</title>
  <script>${script}</script>
</html>
`;
}
