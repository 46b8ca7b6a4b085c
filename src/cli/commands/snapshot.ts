import { inertLines } from "../../engine/formats/plain-text.ts";
import { catalogOf, noteProblems } from "../input.ts";
import { addSourceOptions, createCommand } from "../options.ts";
import { print } from "../output.ts";
import { replaceFile } from "../replace-file.ts";
import { openSource, type SourceFlags } from "../sources/source.ts";

export const snapshot = addSourceOptions(
  createCommand("snapshot", "print a catalog whole, in a stable order, to commit and review against", [
    "wiretype snapshot --output tools.json -- node server.js",
    "wiretype check --against main:tools.json -- node server.js",
  ]).option("--output <file>", "replace this file with it, and only once the server has answered"),
).action(async (argument: string | undefined, flags: SourceFlags & { output?: string }) => {
  const catalog = await catalogOf(await openSource(argument, flags));
  const { snapshotText } = await import("../../engine/catalog/snapshot.ts");
  noteProblems({ catalog });
  const text = inertLines(snapshotText(catalog));
  if (flags.output === undefined) print(text);
  else await replaceFile(flags.output, text);
});
