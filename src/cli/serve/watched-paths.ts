import { readdirSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { attempt } from "../../engine/errors.ts";
import { tryReadFile } from "../sources/file.ts";

const RELATIVE_PATH = /(?<=["'])\.\.?\/[^"'\n]*/g;
const MODULE_FILE = /\.(?:[cm]?[jt]sx?|json)$/;

export const isFolder = (path: string): boolean => path.endsWith(sep);

/** The folders where a module that `file` imports may be created. They need not exist. */
export function importFolders(file: string): string[] {
  const imported = (tryReadFile(file)?.match(RELATIVE_PATH) ?? []).map((path) => resolve(file, "..", path));
  // An import may name a folder, for its index file.
  return [dirname(file), ...imported.map(dirname), ...imported].map((folder) => folder + sep);
}

/** A file's text, or the names of a folder's modules. */
export function contentOf(path: string): string | undefined {
  if (!isFolder(path)) return tryReadFile(path);
  return (attempt(() => readdirSync(path)) ?? []).filter((name) => MODULE_FILE.test(name)).join();
}
