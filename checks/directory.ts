import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** The folder that a check's first argument names. Without one that holds `needed`, it prints `usage` and exits. */
export function directoryArgument(usage: string, ...needed: string[]): string {
  const directory = process.argv[2];
  if (directory && [".", ...needed].every((name) => existsSync(join(directory, name)))) return directory;
  console.error(`Usage: ${usage}${needed.length > 0 ? `, where DIR holds ${needed.join(", ")}` : ""}`);
  process.exit(2);
}

/** Their names, without the folder. */
export function jsonFilesIn(...folder: string[]): string[] {
  return readdirSync(join(...folder)).filter((name) => name.endsWith(".json"));
}
