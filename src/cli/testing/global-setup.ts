import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import type { TestProject } from "vitest/node";
import { recordPackages } from "../../../scripts/record-packages.ts";

/** Builds the CLI once for each run of the tests, so that none of them can run a stale `dist`. */
export default async function setup(project: TestProject) {
  const outDir = mkdtempSync(join(tmpdir(), "wiretype-build-"));
  const packages = new Set<string>();
  const plugins = [recordPackages(packages)];
  const buildCli = async () => {
    for (const config of ["vite.node.config.ts", "vite.zod.config.ts"]) {
      await build({
        configFile: join(project.config.root, config),
        logLevel: "error",
        plugins,
        build: { outDir },
      });
    }
  };
  await buildCli();
  project.onTestsRerun(buildCli);
  project.provide("cliBuild", outDir);
  project.provide("cliPackages", [...packages]);
  return () => rmSync(outDir, { recursive: true, force: true });
}
