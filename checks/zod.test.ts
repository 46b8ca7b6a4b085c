// Runs toZod's tests on the oldest and the newest zod that it supports, or on those in ZOD_VERSIONS.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import spawn from "cross-spawn";
import { expect, onTestFinished, test } from "vitest";
import { OLDEST_ZOD } from "../src/engine/to-zod/zod/version.ts";

const VERSIONS = process.env.ZOD_VERSIONS?.split(",") ?? [
  `${OLDEST_ZOD.major}.${OLDEST_ZOD.minor}.0`,
  "latest",
];

function run(command, args, env) {
  const { status, stdout, stderr } = spawn.sync(command, args, {
    encoding: "utf8",
    env: { ...process.env, ...env },
  });
  expect(status, stdout + stderr).toBe(0);
}

test.each(VERSIONS)("toZod's tests pass on zod %s", (range) => {
  const folder = mkdtempSync(join(tmpdir(), "wiretype-zod-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  run("npm", ["install", "--prefix", folder, "--no-audit", "--no-fund", `zod@${range}`]);
  const zod = join(folder, "node_modules/zod");
  console.log(`zod: ${range} is ${JSON.parse(readFileSync(join(zod, "package.json"), "utf8")).version}`);
  run("npx", ["vitest", "run", "--config", "checks/zod.config.ts"], { ZOD_FOLDER: zod });
});
