import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
/** Under node_modules, so that the script of a library that is compared finds its libraries. */
const FOLDER = join(ROOT, "node_modules/.cache", `wiretype-bench-${process.pid}`);

/** Runs `work` with the CLI built as it is shipped, as `cli.js`. */
export async function withBuiltCli<T>(work: () => T): Promise<T> {
  mkdirSync(FOLDER, { recursive: true });
  try {
    await build({
      configFile: join(ROOT, "vite.node.config.ts"),
      logLevel: "error",
      build: { outDir: FOLDER },
    });
    writeBeside("package.json", '{ "type": "module" }');
    return work();
  } finally {
    rmSync(FOLDER, { recursive: true, force: true });
  }
}

export function writeBeside(name: string, text: string): string {
  writeFileSync(join(FOLDER, name), text);
  return join(FOLDER, name);
}

/** From the start of the process to its exit, which must be a success. */
export function wallTime(script: string, ...args: string[]): number {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [join(FOLDER, script), ...args], {
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`${script} exited with ${status}: ${stderr}`);
  return performance.now() - start;
}
