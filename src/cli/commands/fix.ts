import { copyFile, mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { CAUSE_IDS, CAUSES, canFix } from "../../engine/causes/index.ts";
import { messageOf } from "../../engine/errors.ts";
import { costLines, fixLines, unusableLines } from "../../engine/formats/fix-text.ts";
import { inertLines } from "../../engine/formats/plain-text.ts";
import { listClients } from "../../engine/report/impact.ts";
import { checkList } from "../../engine/run/check.ts";
import { harmedClients } from "../../engine/run/harmed-clients.ts";
import { sweep } from "../../engine/run/runner.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { ToolFixResult } from "../../runtime/handlers/files.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { fixCommand } from "../fix-command.ts";
import { chosenClients, noteProblems } from "../input.ts";
import { type FixFlags, Subcommand } from "../options.ts";
import { EXIT, InputError, note, print, withProgress } from "../output.ts";
import { isSameFile } from "../output-files.ts";
import { replaceFile } from "../replace-file.ts";
import { type Session, withEngine } from "../session.ts";
import { readText } from "../sources/file.ts";

const FIXABLE_CAUSES = CAUSE_IDS.filter((id) => canFix(id) || CAUSES[id].zodIdioms);
/** The share of `--tool-timeout` for trying fixes. The rest covers worker startup and a slow last attempt. */
const SHARE_OF_TIME_LIMIT = 0.7;

export const fix = new Subcommand("fix")
  .description("print the catalog with every safe fix: those that keep what its tools accept")
  .examples(
    "wiretype fix tools.json --output tools.json",
    "wiretype fix tools.json --unsafe-fixes --output tools.json",
    "wiretype fix tools.yaml --client claude-code --client codex",
    "wiretype fix tools.json --cause unused-definitions --output smaller.json",
    "wiretype fix --inside --write -- node server.js",
  )
  .clientsOption()
  .choiceOption("--cause <id>", "fix only this cause, including its notes", FIXABLE_CAUSES)
  .option("--unsafe-fixes", "also apply the fixes that change what a tool accepts, and list each")
  .option("--output <file>", "write it to this file, which may be the source")
  .insideOption("print a diff that fixes")
  .option("--write", "with --inside: edit the files, if the restarted server then passes")
  .option("--verbose", "list every location that was changed or left")
  .engineOptions()
  .action(async (argument: string | undefined, flags: FixFlags) => {
    if (flags.inside) return (await import("../fix-inside.ts")).fixInside(argument, flags);
    if (flags.write) throw new InputError("`--write` needs `--inside`. For a catalog, use `--output FILE`.");
    await withEngine(argument, flags, (session) => run(session, argument, flags));
  });

async function run(session: Session, argument: string | undefined, flags: FixFlags): Promise<void> {
  const { engine, task, catalog, source, state } = session;
  const { output } = flags;
  const isInPlace = output !== undefined && argument !== undefined && isSameFile(output, argument);
  if (isInPlace && (source.file === undefined || catalog.exchanges)) {
    throw new InputError(
      `\`${output}\` holds a case, a link or a log, and \`fix\` writes only a catalog. Write to another file.`,
    );
  }
  const request = {
    setup: task.setup,
    clients: chosenClients(session, flags.client),
    cause: flags.cause,
    unsafe: flags.unsafeFixes,
    timeLimit: flags.toolTimeout * 1000 * SHARE_OF_TIME_LIMIT,
  };
  const failures: string[] = [];
  const fixTool = (tool: ToolEntry): Promise<ToolFixResult> =>
    engine.request("fixTool", { ...request, tool }).catch((error) => {
      failures.push(`Left \`${tool.name}\` as it is: ${messageOf(error)}`);
      return { tool, applied: [], left: [] };
    });
  const results = await withProgress("Fixing", (watch) => sweep(engine, task.catalog.tools, fixTool, watch));
  const changed = new Map(
    results.flatMap(({ tool, applied }, index) =>
      applied.length > 0 ? [[index, fromEntry(tool)] as const] : [],
    ),
  );

  const { writeFixes } = await import("../../engine/fixes/write.ts");
  // Of a log, the state has only the list, without the private calls and results.
  const { text, listFixes } = await writeFixes(state.catalog, changed, flags.cause);
  // A fix changes only schemas, so a log's calls and results are not checked again.
  const list = { ...task.catalog, exchanges: [] };
  const fixedList = { ...list, tools: results.map(({ tool }) => tool) };
  const { setup, clients } = request;
  const names = [...changed.values()].map(({ name }) => name);
  const harmed = await harmedClients(engine, { catalog: list, setup, clients }, fixedList, names);
  const copy = isInPlace && harmed.length > 0 ? await temporaryCopy(output) : undefined;
  if (isInPlace && (await readText(output)) !== source.text)
    throw new InputError(
      `\`${output}\` changed while \`fix\` ran, so it was not written. Run \`fix\` again.`,
    );
  if (output === undefined) print(process.stdout.isTTY ? inertLines(text) : text);
  else if (!isInPlace || text !== source.text) await replaceFile(output, text);
  noteProblems(session);
  const tools = results.map(({ tool, ...result }) => ({ name: tool.name, ...result }));
  const fixed = catalog.tools.map((tool, index) => changed.get(index) ?? tool);
  failures.forEach(note);
  fixLines(tools, listFixes, flags.verbose).forEach(note);
  costLines(catalog.tools, fixed).forEach(note);
  if (!flags.cause) {
    const whole = await checkList(engine, { catalog: fixedList, setup, clients });
    // A finding of the whole list that has a fix is gone from the output.
    const left = [...whole.findings.filter(({ fix }) => !fix), ...results.flatMap(({ left }) => left)];
    unusableLines(left, whole.clients).forEach(note);
  }
  if (harmed.length > 0) {
    const client = [...(clients ?? ["default" as const]), ...harmed];
    const original = copy ?? source.file;
    const how =
      original && output
        ? `run \`${fixCommand(original, { ...flags, client }, output)}\``
        : `use \`--client ${client}\``;
    note(
      `warning: The fixes add problems in clients that were not chosen: ${listClients(harmed, Infinity)}. ${copy ? "A copy of the original was kept. " : ""}To make only the fixes that suit them too, ${how}.`,
    );
  }
  if (failures.length > 0) process.exitCode = EXIT.findings;
}

async function temporaryCopy(path: string): Promise<string> {
  const copy = join(await mkdtemp(join(tmpdir(), "wiretype-")), basename(path));
  await copyFile(path, copy);
  return copy;
}
