import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { reportedPath } from "../sources/file.ts";
import type { SourceFlags } from "../sources/source.ts";

/** A file of the project that stands for a live server: its script, its configuration, or a manifest. */
export function anchorFile({ command = [], config }: SourceFlags): string | undefined {
  return [...command, ...(config === undefined ? [] : [config]), "package.json", "pyproject.toml", "go.mod"]
    .filter(isFile)
    .map(reportedPath)
    .find((path) => !isAbsolute(path) && !path.startsWith(".."));
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
