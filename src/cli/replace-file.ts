import { writeFileSync } from "node:fs";
import { fileError } from "./sources/file.ts";

/** Afterwards the file holds all of the new text, or else all of the old. Its mode and links to it stay. */
export async function replaceFile(path: string, text: string): Promise<void> {
  // On loading, the library makes signals end the process. A file's size limit must stay an error to report.
  process.on("SIGXFSZ", () => {});
  const { writeFile } = await import("atomically");
  // The library's own write would take a short one, as on a full disk, for a whole one.
  const tmpCreated = (temporary: string): void => writeFileSync(temporary, text);
  await writeFile(path, undefined, { tmpCreated }).catch((error) => {
    throw fileError("write", path, error);
  });
}
