// Installs the dependencies when they are missing or do not match the lockfile.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/**
 * @param {string} path
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
const packagesOf = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {});

const installed = packagesOf("node_modules/.package-lock.json");
const isCurrent = Object.entries(packagesOf("package-lock.json")).every(
  ([folder, { version, optional }]) => folder === "" || optional || installed[folder]?.version === version,
);

if (!isCurrent) {
  // Without scripts, since `prepare` would build a package that neither command needs.
  const { status } = spawnSync("npm ci --ignore-scripts --include=dev", { shell: true, stdio: "inherit" });
  process.exit(status ?? 1);
}
