import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { version } from "../../package.json";
import type { Versions } from "../case/case.ts";
import type { SdkVersion } from "../engine/hosts/converters/types.ts";
import { note } from "./output.ts";

const SDK_PACKAGES = { 1: "@modelcontextprotocol/sdk", 2: "@modelcontextprotocol/server" };

/** Looked up by folder, since not every package exports its package.json. */
function installedVersion(name: string): string {
  const folders = createRequire(import.meta.url).resolve.paths(name) ?? [];
  const manifest = folders.map((folder) => join(folder, name, "package.json")).find(existsSync);
  return manifest ? (JSON.parse(readFileSync(manifest, "utf8")) as { version: string }).version : "unknown";
}

const known: Partial<Record<SdkVersion, Versions>> = {};

export function runningVersions(sdk: SdkVersion): Versions {
  known[sdk] ??= {
    wiretype: version,
    zod: installedVersion("zod"),
    sdk: installedVersion(SDK_PACKAGES[sdk]),
  };
  return known[sdk];
}

export function noteOtherVersions(made: Versions, sdk: SdkVersion): void {
  const running = runningVersions(sdk);
  const changes = (Object.keys(running) as (keyof Versions)[])
    .filter((part) => made[part] !== running[part])
    .map((part) => `${part} ${made[part]} (now ${running[part]})`);
  if (changes.length > 0) note(`This case was made with ${changes.join(", ")}. Results may differ.`);
}
