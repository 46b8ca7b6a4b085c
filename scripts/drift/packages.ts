import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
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

export function frameworkPackages(versions: "newest" | "modelled"): string[] {
  const wanted = Object.entries(MODELLED)
    // Mastra pins its own converter, and that is the one that runs.
    .filter(([name]) => name !== "@mastra/schema-compat")
    .map(([name, { version }]) => `${name}@${versions === "newest" ? "latest" : version}`);
  return [...wanted, ...PEERS];
}

/** Installs npm packages into `folder/node_modules`, and conda-forge packages into `folder/python`. */
export function install(folder: string, npm: string[], conda: string[]): void {
  const run = (command: string, args: string[]): unknown =>
    execFileSync(command, args, {
      cwd: folder,
      stdio: ["ignore", process.stderr, process.stderr],
      shell: process.platform === "win32",
    });
  writeFileSync(join(folder, "package.json"), '{ "private": true }\n');
  const flags = ["--ignore-scripts", "--legacy-peer-deps", "--no-audit", "--no-fund", "--loglevel=error"];
  if (conda.length > 0)
    run("micromamba", ["create", "-qy", "-p", join(folder, "python"), "-c", "conda-forge", ...conda]);
  if (npm.length > 0) run("npm", ["install", ...flags, ...npm]);
}

export function npmVersion(folder: string, name: string): string | undefined {
  const file = join(folder, "node_modules", name, "package.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).version : undefined;
}

export function condaVersion(folder: string, name: string): string | undefined {
  const records = join(folder, "python/conda-meta");
  const files = existsSync(records) ? readdirSync(records) : [];
  return files.map((file) => file.match(`^${name}-(\\d[^-]*)-`)?.[1]).find(Boolean);
}

/** Imports from `packages/node_modules`. It writes only to `scratch`. */
export async function loaderIn(packages: string, scratch: string): Promise<Load> {
  const modules = join(packages, "node_modules");
  if (!existsSync(modules)) throw new Error(`${packages} has no node_modules.`);
  symlinkSync(modules, join(scratch, "node_modules"), "junction");
  const file = join(scratch, "load.mjs");
  writeFileSync(file, "export default (specifier) => import(specifier);\n");
  return (await importAt(file)).default;
}

/** A line for each package that is installed at another version than the one modelled. */
export function versionChanges(folder: string): string[] {
  return Object.entries(MODELLED).flatMap(([name, { version }]) => {
    const installed = npmVersion(folder, name) ?? "missing";
    return installed === version ? [] : [`${name} is ${installed}; Wiretype models ${version}.`];
  });
}
