import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { MODELLED } from "../../src/engine/clients/frameworks/packages.ts";

/** What the frameworks leave to their user to install. They name the versions that they take. */
const PEERS = [
  "zod@4",
  "@modelcontextprotocol/sdk@1",
  "@modelcontextprotocol/client@2",
  "@langchain/langgraph",
];

/** Imports a module as a program in the folder of the frameworks would. Their types are not installed here. */
export type Load = (specifier: string) => ReturnType<typeof importAt>;

const importAt = (file: string) => import(pathToFileURL(file).href);

export function install(folder: string, versions: "newest" | "modelled"): void {
  const wanted = Object.entries(MODELLED)
    // Mastra pins its own converter, and that is the one that runs.
    .filter(([name]) => name !== "@mastra/schema-compat")
    .map(([name, { version }]) => `${name}@${versions === "newest" ? "latest" : version}`);
  writeFileSync(join(folder, "package.json"), '{ "private": true }\n');
  const flags = ["--ignore-scripts", "--legacy-peer-deps", "--no-audit", "--no-fund", "--loglevel=error"];
  execFileSync("npm", ["install", ...flags, ...wanted, ...PEERS], {
    cwd: folder,
    stdio: ["ignore", process.stderr, process.stderr],
    shell: process.platform === "win32",
  });
}

/** Uses the packages of another folder, and writes nothing there. */
export function borrow(folder: string, from: string): void {
  const modules = resolve(from, "node_modules");
  if (!existsSync(modules)) throw new Error(`${from} has no node_modules.`);
  symlinkSync(modules, join(folder, "node_modules"), "junction");
}

export async function loaderIn(folder: string): Promise<Load> {
  const file = join(folder, "load.mjs");
  writeFileSync(file, "export default (specifier) => import(specifier);\n");
  return (await importAt(file)).default;
}

/** A line for each package that is installed at another version than the one modelled. */
export function versionChanges(folder: string): string[] {
  return Object.entries(MODELLED).flatMap(([name, { version }]) => {
    const file = join(folder, "node_modules", name, "package.json");
    const installed: string = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).version : "missing";
    return installed === version ? [] : [`${name} is ${installed}; Wiretype models ${version}.`];
  });
}
