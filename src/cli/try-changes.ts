import { writeFileSync } from "node:fs";
import { InputError, note } from "./output.ts";
import { replaceFile } from "./replace-file.ts";
import { tryReadFile } from "./sources/file.ts";
import { onInterrupt } from "./sources/server-process.ts";

export type FileChange = { file: string; before: string; after: string };

const holds = (file: string, text: string) => tryReadFile(file) === text;

/** Writes the changes and calls `verify`. If that does not succeed, the files are restored as the process exits. */
export async function tryChanges(changes: FileChange[], verify: () => Promise<void>): Promise<void> {
  const restore = (): void => {
    for (const { file, before, after } of changes) {
      if (holds(file, after)) writeFileSync(file, before);
      note(`\`${file}\` ${holds(file, before) ? "is as it was" : "changed meanwhile, and may hold edits"}.`);
    }
  };
  process.on("exit", restore);
  let writing = Promise.resolve();
  // Let a write finish, or it could land after the file is restored.
  onInterrupt(() => writing);
  for (const { file, before, after } of changes) {
    if (!holds(file, before)) throw new InputError(`\`${file}\` changed while \`fix\` ran.`);
    writing = replaceFile(file, after);
    await writing;
  }
  await verify();
  process.off("exit", restore);
}
