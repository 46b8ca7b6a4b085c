import { Command, Option } from "commander";
import { messageOf } from "../../engine/errors.ts";
import { digitsAt, type ExactJson } from "../../engine/json/digits.ts";
import { digitsIn } from "../../engine/json/parse.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import type { Outcome, ResultVerdict } from "../../engine/pipeline/types.ts";
import { toEntry } from "../../runtime/entries.ts";
import { parsePayload } from "../../runtime/payload.ts";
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
  result?: string;
}

const OUTCOMES: readonly Outcome[] = ["delivered", "altered", "rejected", "blocked"];

export const simulate = addEngineOptions(
  addCallOptions(new Command("simulate"))
    .description("follow one call from the model to the handler; no live server's handler runs")
    .option("--result <json>", "a `CallToolResult` to follow from the handler to the model")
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
  // A case that names no tool uses its first tool.
  const isImplied = catalog.tools.length === 1 || source.defaults.tool === null;
  const tool = chosenTool(session, flags) ?? (isImplied ? catalog.tools[0] : undefined);
  if (!tool) throw new InputError("Name the tool to call with `--tool NAME`.");
  const shown = tool.name === state.tool && state.direction === "input" ? state.shownCall : null;
  const payload = flags.args ?? shown ?? state.payloads.find((each) => each.tool === tool.name)?.text;
  const args = payload === undefined ? undefined : parseArguments(payload);
  const digits = digitsIn(payload ?? "");
  const returned = flags.result === undefined ? undefined : parseResult(flags.result);
  const client = flags.client ?? source.defaults.client ?? "spec";

  const { simulateCall } = await import("../../engine/run/calls.ts");
  const result = await withProgress("Publishing", (watch) =>
    simulateCall(
      session.engine,
      { ...session.task, tool: toEntry(tool), client, args, digits, result: returned },
      watch,
    ),
  ).catch((error) => {
    throw new InputError(`The call to \`${tool.name}\` has no verdict. ${messageOf(error)}`);
  });

  const { outcome, certainty, intended, sent, received, intendedValid, receivedValid, message } = result;
  const back = result.result;
  if (flags.format === "json") {
    const steps = Object.entries({ ...result.digits, "result/given": back?.digits?.given });
    const stepDigits = Object.assign({}, ...steps.map(([step, own]) => digitsAt(`/${step}`, own)));
    const call = { outcome, certainty, intended, sent, received, intendedValid, receivedValid, message };
    printJson({ ...call, ...(back && { result: publicPart(back) }) }, stepDigits);
  } else {
    const { callText, resultText } = await import("../../engine/formats/call-text.ts");
    // If only a result was given, the call is a generated sample.
    const texts = [(args || !back) && callText(result, wantsColor()), back && resultText(back, wantsColor())];
    print(texts.filter(Boolean).join("\n"));
  }
  if (source.isLive && !source.convert) {
    note(
      "The server's own validation did not run: this verdict rests on its published schema. For a Node server, `--inside` runs the real one.",
    );
  }
  const [subject, actual] =
    back && (back.outcome === "blocked" || !args) ? ["result", back.outcome] : ["call", outcome];
  if (flags.expect && flags.expect !== actual) {
    note(`Expected the ${subject} to be ${flags.expect}, but it is ${actual}.`);
    process.exitCode = EXIT.findings;
  }
}

function parseResult(text: string): ExactJson<JsonObject> {
  const parsed = parsePayload(text, "result");
  if (!parsed.ok) throw new InputError(`\`--result\`: ${parsed.problem.message}`);
  return parsed.value;
}

function publicPart({
  outcome,
  stage,
  message,
  given,
  certainty,
  advice,
}: ResultVerdict): Partial<ResultVerdict> {
  return { outcome, stage, message, given, certainty, advice };
}
