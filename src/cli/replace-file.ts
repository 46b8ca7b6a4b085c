import { writeFileSync } from "node:fs";
import { writeFile } from "atomically";
import { fileError } from "./sources/file.ts";

/** Afterwards the file holds all of the new text, or else all of the old. Its mode and links to it stay. */
export async function replaceFile(path: string, text: string): Promise<void> {
  // The library's own write would take a short one, as on a full disk, for a whole one.
  const tmpCreated = (temporary: string): void => writeFileSync(temporary, text);
  await writeFile(path, undefined, { tmpCreated }).catch((error) => {
    throw fileError("write", path, error);
  });
}
