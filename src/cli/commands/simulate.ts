import { Command, Option } from "commander";
import { messageOf } from "../../engine/errors.ts";
import { digitsAt } from "../../engine/json/digits.ts";
import { digitsIn } from "../../engine/json/parse.ts";
import type { Outcome } from "../../engine/pipeline/types.ts";
import { toEntry } from "../../runtime/entries.ts";
import { chosenTool, noteProblems, parseArguments } from "../input.ts";
import {
  addCallOptions,
  addEngineOptions,
  type CallFlags,
  clientOption,
  type EngineFlags,
  examples,
  insideOption,
} from "../options.ts";
import { EXIT, InputError, note, print, printJson, wantsColor, withProgress } from "../output.ts";
import { type Session, withEngine } from "../session.ts";

interface Flags extends EngineFlags, CallFlags {
  format: "text" | "json";
  expect?: Outcome;
}

const OUTCOMES: readonly Outcome[] = ["delivered", "altered", "rejected", "blocked"];

export const simulate = addEngineOptions(
  addCallOptions(new Command("simulate"))
    .description("follow one call from the model to the handler; no live server's handler runs")
    .addOption(clientOption("the client that sends it (default: spec)"))
    .addOption(insideOption())
    .addOption(
      new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text"),
    )
    .addOption(new Option("--expect <outcome>", "exit with 1 on any other outcome").choices(OUTCOMES))
    .addHelpText(
      "after",
      examples(
        `wiretype simulate tools.json --tool search --args '{"query":"x"}' --converter opaque --client claude-code`,
        "wiretype simulate 'PERMALINK' --converter ./convert.js --expect delivered",
      ),
    ),
).action((argument: string | undefined, flags: Flags) =>
  withEngine(argument, flags, (session) => run(session, flags)),
);

async function run(session: Session, flags: Flags): Promise<void> {
  const { catalog, source, state } = session;
  noteProblems(session);
  // A case that names no tool has its first one open.
  const isImplied = catalog.tools.length === 1 || source.defaults.tool === null;
  const tool = chosenTool(session, flags) ?? (isImplied ? catalog.tools[0] : undefined);
  if (!tool) throw new InputError("Name the tool to call with `--tool NAME`.");
  const payload = flags.args ?? state.payloads.find((each) => each.tool === tool.name)?.text;
  const args = payload === undefined ? undefined : parseArguments(payload);
  const digits = digitsIn(payload ?? "");
  const client = flags.client ?? source.defaults.client ?? "spec";

  const { simulateCall } = await import("../../engine/run/calls.ts");
  const result = await withProgress("Publishing", (watch) =>
    simulateCall(session.engine, { ...session.task, tool: toEntry(tool), client, args, digits }, watch),
  ).catch((error) => {
    throw new InputError(`The call to \`${tool.name}\` has no verdict. ${messageOf(error)}`);
  });

  const { outcome, certainty, intended, sent, received, intendedValid, receivedValid, message } = result;
  if (flags.format === "json") {
    const steps = Object.entries(result.digits ?? {});
    const stepDigits = Object.assign({}, ...steps.map(([step, own]) => digitsAt(`/${step}`, own)));
    printJson(
      { outcome, certainty, intended, sent, received, intendedValid, receivedValid, message },
      stepDigits,
    );
  } else {
    const { callText } = await import("../../engine/formats/call-text.ts");
    print(callText(result, wantsColor()));
  }
  if (source.isLive && !source.converter) {
    note(
      "The server's own validation did not run: this verdict rests on its published schema. For a Node server, `--inside` runs the real one.",
    );
  }
  if (flags.expect && flags.expect !== outcome) {
    note(`Expected the call to be ${flags.expect}, but it is ${outcome}.`);
    process.exitCode = EXIT.findings;
  }
}
