import { createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { decodeText } from "../../engine/catalog/decode.ts";
import { MAX_CATALOG_BYTES, TOO_LARGE } from "../../engine/catalog/limits.ts";
import { attempt, messageOf } from "../../engine/errors.ts";
import { InputError } from "../output.ts";

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  ENAMETOOLONG: "the name is too long",
};

/** Reads a file, or standard input for `-`, and stops at the size limit. */
export async function readText(path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    const stream = path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 1 << 20 });
    for await (const chunk of stream) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_CATALOG_BYTES) break;
    }
  } catch (error) {
    throw fileError("read", path, error);
  }
  const name = path === "-" ? "Standard input" : path;
  if (size > MAX_CATALOG_BYTES)
    throw new InputError(`${name}: ${TOO_LARGE}`, [
      "Of a log, check a part that has the tool list, such as its first 10,000 lines.",
    ]);
  return decodeFile(name, Buffer.concat(chunks));
}

/** Undefined unless it is a regular file that can be read. A named pipe, as a `.env` may be, would block. */
export function tryReadFile(path: string): string | undefined {
  return attempt(() => (statSync(path).isFile() ? readFileSync(path, "utf8") : undefined));
}

export function decodeFile(name: string, bytes: Uint8Array): string {
  try {
    return decodeText(bytes);
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)}`);
  }
}

export function fileError(verb: "read" | "write", path: string, error: unknown): InputError {
  const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
  return new InputError(`Cannot ${verb} \`${path.slice(0, 200)}\`: ${reason}.`);
}

/** A file's path in reports: relative to the working folder, with forward slashes. */
export function reportedPath(path: string): string {
  return pathFrom(".", path);
}

function pathFrom(folder: string, path: string): string {
  const relativePath = relative(folder, path);
  return (relativePath.startsWith("..") ? path : relativePath).replaceAll(sep, "/");
}

/** The root of the git repository around a folder, if there is one. */
export function repositoryRoot(folder = "."): string | undefined {
  let root = resolve(folder);
  while (!existsSync(join(root, ".git")) && dirname(root) !== root) root = dirname(root);
  return dirname(root) === root ? undefined : root;
}

/** Returns a function that gives a path from the repository's root, as GitHub and SARIF expect. */
export function repositoryPaths(folder?: string): (path: string) => string {
  const root = repositoryRoot(folder);
  return (path) => (root ? pathFrom(root, path) : path);
}

/** For `watchFile`, which polls. `watch` loses a file that an editor or a build replaces. */
export const WATCH_OPTIONS = { interval: 250, persistent: false };
