import { typedFor } from "../../case/case.ts";
import { messageOf } from "../../engine/errors.ts";
import { digitsAt, type ExactJson } from "../../engine/json/digits.ts";
import { type JsonObject, pick } from "../../engine/json/value.ts";
import type { Outcome } from "../../engine/pipeline/types.ts";
import { toEntry } from "../../runtime/entries.ts";
import { chosenTool, noteProblems, readPayload } from "../input.ts";
import { type CallFlags, type EngineFlags, Subcommand } from "../options.ts";
import { EXIT, InputError, note, print, printJson, wantsColor, withProgress } from "../output.ts";
import { type Session, withEngine } from "../session.ts";

interface Flags extends EngineFlags, CallFlags {
  format: "text" | "json";
  expect?: Outcome;
  result?: string;
}

const RESULT_MEMBERS = ["outcome", "stage", "message", "given", "certainty", "advice"] as const;
const OUTCOMES: readonly Outcome[] = ["delivered", "altered", "rejected", "blocked"];

export const simulate = new Subcommand("simulate")
  .description("follow one call from the model to the handler; no live server's handler runs")
  .examples(
    `wiretype simulate tools.json --tool search --args '{"query":"x"}' --converter opaque --client claude-code`,
    "wiretype simulate 'PERMALINK' --converter ./convert.js --expect delivered",
  )
  .option("--tool <name>", "the tool to call")
  .option("--args <json>", "the call's arguments, as a JSON object")
  .option("--result <json>", "a `CallToolResult` to follow from the handler to the model")
  .clientOption("the client that sends it (default: spec)")
  .insideOption()
  .formatOption("how to print the result")
  .choiceOption("--expect <outcome>", "exit with 1 on any other outcome", OUTCOMES)
  .engineOptions()
  .action((argument: string | undefined, flags: Flags) =>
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
  const payload = flags.args ?? shown ?? typedFor(state, "input", tool.name);
  const returned = flags.result === undefined ? undefined : readPayload(flags.result, "result");
  const isGiven = returned || payload !== undefined;
  const recorded = isGiven ? undefined : catalog.exchanges?.find((each) => each.tool === tool.name);
  const { value: args, digits }: Partial<ExactJson<JsonObject>> =
    payload === undefined ? (recorded?.call ?? {}) : readPayload(payload, "call");
  const client = flags.client ?? source.defaults.client ?? "spec";

  const { simulateCall } = await import("../../engine/run/calls.ts");
  const request = {
    ...session.task,
    tool: toEntry(tool),
    client,
    args,
    digits,
    result: returned ?? recorded?.result,
  };
  const simulating = withProgress("Publishing", (watch) => simulateCall(session.engine, request, watch));
  const result = await simulating.catch((error) => {
    throw new InputError(`The call to \`${tool.name}\` has no verdict. ${messageOf(error)}`);
  });

  const { outcome, certainty, intended, sent, received, intendedValid, receivedValid, message } = result;
  // A call that does not reach the handler has no result, whatever the log has.
  const verdict = returned || received ? result.result : undefined;
  if (flags.format === "json") {
    const steps = Object.entries({ ...result.digits, "result/given": verdict?.digits?.given });
    const stepDigits = Object.assign({}, ...steps.map(([step, own]) => digitsAt(`/${step}`, own)));
    const call = { outcome, certainty, intended, sent, received, intendedValid, receivedValid, message };
    printJson({ ...call, ...(verdict && { result: pick(verdict, RESULT_MEMBERS) }) }, stepDigits);
  } else {
    const { callText } = await import("../../engine/formats/call-text.ts");
    const { isJavaScriptServer } = await import("../../engine/pipeline/exact.ts");
    const traced = await source.locatedTools?.();
    const isServerReal =
      traced?.some(({ name }) => name === tool.name) ?? isJavaScriptServer({ id: state.converter });
    // With only `--result`, the call is a generated sample, so it is not printed.
    const followed = !verdict ? [result] : args ? [result, verdict] : [verdict];
    print(followed.map((each) => callText(each, isServerReal, wantsColor())).join("\n"));
  }
  if (source.isLive && !source.convert) {
    note(
      "The server's own validation did not run: this verdict rests on its published schema. For a Node server, `--inside` runs the real one.",
    );
  }
  const hasNoResult = received && recorded && !recorded.result && result.recordedError !== undefined;
  const back = hasNoResult ? "blocked" : verdict?.outcome;
  const [subject, actual] = back && (back !== "delivered" || !args) ? ["result", back] : ["call", outcome];
  if (flags.expect && flags.expect !== actual) {
    note(`Expected the ${subject} to be ${flags.expect}, but it is ${actual}.`);
    process.exitCode = EXIT.findings;
  }
}
