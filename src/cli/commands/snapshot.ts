import { inertLines } from "../../engine/formats/plain-text.ts";
import { catalogOf, noteProblems } from "../input.ts";
import { type SourceFlags, Subcommand } from "../options.ts";
import { EXIT, InputError, print } from "../output.ts";
import { replaceFile } from "../replace-file.ts";
import { openSource } from "../sources/source.ts";

export const snapshot = new Subcommand("snapshot")
  .description("print a catalog whole, in a stable order, to commit and review against")
  .examples(
    "wiretype snapshot --output tools.json -- node server.js",
    "wiretype snapshot --check --output tools.json -- node server.js",
    "wiretype check --against main:tools.json -- node server.js",
  )
  .option("--output <file>", "replace this file with it, and only once the server has answered")
  .option("--check", "write nothing, and exit with 1 if that file is out of date")
  .sourceOptions()
  .action(async (argument: string | undefined, flags: SourceFlags & { output?: string; check?: boolean }) => {
    const { output, check } = flags;
    if (check && output === undefined) throw new InputError("`--check` needs `--output FILE`.");
    const catalog = await catalogOf(await openSource(argument, flags));
    const { snapshotText } = await import("../../engine/catalog/snapshot.ts");
    noteProblems({ catalog });
    if (output === undefined) return print(inertLines(snapshotText(catalog)));
    if (!check) return replaceFile(output, inertLines(snapshotText(catalog)));
    const { describeStaleness, updateCommand } = await import("../check/stale-snapshot.ts");
    const staleness = await describeStaleness(output, catalog);
    if (!staleness) return;
    print(inertLines(`${staleness} Update it with:\n\n    ${updateCommand(process.argv.slice(2))}\n`));
    process.exitCode = EXIT.findings;
  });
