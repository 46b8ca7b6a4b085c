#!/usr/bin/env node
import { existsSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { unrecordedNote } from "../engine/clients/history.ts";
import type { ClientId } from "../engine/clients/ids.ts";
import { messageOf } from "../engine/errors.ts";
import { inertLines } from "../engine/formats/plain-text.ts";
import { check } from "./commands/check.ts";
import { emit } from "./commands/emit.ts";
import { explain } from "./commands/explain.ts";
import { fix } from "./commands/fix.ts";
import { link } from "./commands/link.ts";
import { clients, rules } from "./commands/look-up.ts";
import { record } from "./commands/record.ts";
import { serve } from "./commands/serve.ts";
import { simulate } from "./commands/simulate.ts";
import { snapshot } from "./commands/snapshot.ts";
import { type CommonFlags, examplesHelp } from "./options.ts";
import { EXIT, InputError, note } from "./output.ts";
import { checkOutputFiles } from "./output-files.ts";
import { applySettings, hasOption } from "./settings/apply.ts";

const COMMANDS = [serve, check, snapshot, record, explain, emit, simulate, fix, link, rules, clients];

const program = new Command("wiretype")
  .description(description)
  .usage("[command] [options] [source | -- command...]")
  .version(version)
  .exitOverride()
  // `record` takes no source, so nothing here can keep its server from starting.
  .hook("preAction", (_, command) => (hasOption(command, "--settings") ? prepareSource(command) : undefined))
  .showHelpAfterError("Run it with --help for usage.")
  // The value of a mistyped `--header=...` may be a secret.
  .configureOutput({
    outputError: (text, write) =>
      write(
        inertLines(
          text
            .replace(/(unknown option '(?:--[\w-]*|-\w)).*'/s, "$1'")
            .replace(/too many arguments.*/, "$& A server's command goes after `--`."),
        ),
      ),
  })
  .addHelpText(
    "after",
    `${examplesHelp([
      "wiretype tools.json [--port N] [--no-open]   open a catalog in the playground",
      "wiretype check -- node server.js             check a stdio server",
      "wiretype check --url URL                     check a Streamable HTTP server",
      "wiretype fix tools.json --output tools.json  fix a catalog in place",
    ])}\n\nExit codes: 0 nothing at or above --fail-on, 1 findings, 2 bad usage or input.`,
  );

// Commander would mix what follows `--` with the other arguments.
const words = process.argv.slice(2);
const dashes = words.indexOf("--");
const serverCommand = dashes < 0 ? undefined : words.splice(dashes).slice(1);

for (const command of COMMANDS) {
  command.copyInheritedSettings(program).setOptionValue("command", serverCommand);
  program.addCommand(command, { isDefault: command === serve });
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  note(`error: The output could not be written: ${error.message}`);
  process.exit(EXIT.badInput);
});

/** Checks the arguments of a command that takes a source, and completes them from the settings. */
async function prepareSource(command: Command): Promise<void> {
  // Node replaces bytes that are not UTF-8 with U+FFFD, so that character means a damaged argument.
  const garbled = process.argv.slice(2).findIndex((word) => word.includes("\uFFFD"));
  if (garbled >= 0) {
    throw new InputError(
      `Argument ${garbled + 1} has a character that could not be read. Set the terminal or save the script as UTF-8. For U+FFFD itself, write \`\\ufffd\` in JSON, or use \`--error-file\`.`,
    );
  }
  await applySettings(command);
  const { client, defaults } = command.opts<CommonFlags & { client?: ClientId | ClientId[] }>();
  for (const text of [client ?? defaults?.clients ?? []].flat().flatMap((id) => unrecordedNote(id) ?? []))
    note(text);
  checkOutputFiles(command.name(), command.processedArgs[0], command.opts());
}

/** Runs the command line. It first catches a mistyped command, which `serve` would take for a file name. */
async function run(): Promise<void> {
  const [first = ""] = words;
  const names = COMMANDS.map((command) => command.name());
  if (/^[a-z]+$/.test(first) && ![...names, "help"].includes(first) && !existsSync(first)) {
    throw new InputError(`\`${first}\` is neither a file nor one of the commands: ${names.join(", ")}.`);
  }
  await program.parseAsync(words, { from: "user" });
}

run().catch((error: unknown) => {
  const isHelp = error instanceof CommanderError && error.exitCode === 0;
  process.exitCode = isHelp ? 0 : EXIT.badInput;
  if (error instanceof CommanderError) return;
  note(`error: ${messageOf(error)}`);
  if (error instanceof InputError) error.details.forEach(note);
});
