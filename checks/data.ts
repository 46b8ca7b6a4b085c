// Reads other people's data. docs/measurements.md describes the folder.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { readCatalog } from "../src/engine/catalog/read.ts";

const DATA = process.env.WIRETYPE_DATA ?? "../shared";

/** The catalogs of the reference servers, which must have no error with the default clients. */
export const HEALTHY = ["everything.json", "filesystem.json", "memory.json"];

export const dataPath = (...path: string[]) => resolve(DATA, ...path);
export const readText = (...path: string[]) => readFileSync(dataPath(...path), "utf8");
export const readJson = (...path: string[]) => JSON.parse(readText(...path));
export const catalogAt = (...path: string[]) => readCatalog(readFileSync(dataPath(...path)));

/** The names of a folder's JSON files. It throws if there are none, so that no check passes without data. */
export function jsonFilesIn(...folder: string[]): string[] {
  const path = dataPath(...folder);
  const names = existsSync(path) ? readdirSync(path).filter((name) => name.endsWith(".json")) : [];
  if (names.length === 0) throw new Error(`There are no JSON files in ${path}. See docs/measurements.md.`);
  return names.sort();
}

/** The first of these folders that has the catalog. Recordings name their catalog without its folder. */
export function folderOf(file: string, ...folders: string[]): string {
  const folder = folders.find((each) => existsSync(dataPath(each, file)));
  if (!folder) throw new Error(`The catalog ${file} is missing.`);
  return folder;
}

export const findCatalog = (file: string, ...folders: string[]) =>
  catalogAt(folderOf(file, ...folders), file);
