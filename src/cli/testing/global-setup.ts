import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import type { TestProject } from "vitest/node";

/** Builds the CLI once for each run of the tests, so that none of them can run a stale `dist`. */
export default async function setup(project: TestProject) {
  const outDir = mkdtempSync(join(tmpdir(), "wiretype-build-"));
  const buildCli = async () => {
    for (const config of ["vite.node.config.ts", "vite.zod.config.ts"]) {
      await build({ configFile: join(project.config.root, config), logLevel: "error", build: { outDir } });
    }
  };
  await buildCli();
  project.onTestsRerun(buildCli);
  project.provide("cliBuild", outDir);
  return () => rmSync(outDir, { recursive: true, force: true });
}
