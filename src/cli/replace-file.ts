import { accessSync, constants, readlinkSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { attempt } from "../engine/errors.ts";
import { fileError } from "./sources/file.ts";

/** Linux gives up after this many symbolic links. */
const MAX_LINKS = 40;

/** Writes atomically: the file holds all of the new text, or all of the old. Its mode and symbolic links to it stay. */
export async function replaceFile(path: string, text: string): Promise<void> {
  try {
    const stats = attempt(() => statSync(path));
    // A rename would replace a pipe or a device such as /dev/stdout, and also a read-only file.
    if (stats && !stats.isFile()) return writeFileSync(path, text);
    if (stats) accessSync(path, constants.W_OK);
    // `atomically` exits on signals. Handle this one, so that hitting the file size limit is an error we can report.
    process.on("SIGXFSZ", () => {});
    const { writeFile } = await import("atomically");
    // Write the temporary file ourselves: `atomically` does not notice a partial write, as on a full disk.
    const tmpCreated = (temporary: string): void => writeFileSync(temporary, text);
    await writeFile(linkTarget(path), undefined, { tmpCreated });
  } catch (error) {
    throw fileError("write", path, error);
  }
}

/** Follows symbolic links, also to a file that does not exist yet, where `realpath` fails. */
export function linkTarget(path: string, depth = 0): string {
  const target = attempt(() => resolve(realpathSync.native(dirname(path)), readlinkSync(path)));
  return target === undefined || depth === MAX_LINKS ? path : linkTarget(target, depth + 1);
}
