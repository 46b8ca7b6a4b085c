import { Option } from "commander";
import { canFix } from "../../engine/causes/index.ts";
import type { Explanation } from "../../engine/explain/types.ts";
import type { ReportedFinding } from "../../engine/formats/types.ts";
import { pick } from "../../engine/json/value.ts";
import { noteProblems } from "../input.ts";
import {
  addEngineOptions,
  baseUrl,
  createCommand,
  DEFAULT_BASE,
  type EngineFlags,
  formatOption,
} from "../options.ts";
import { InputError, print, printJson, wantsColor, withProgress } from "../output.ts";
import { type Session, withEngine } from "../session.ts";
import { readText } from "../sources/file.ts";

interface Flags extends EngineFlags {
  error?: string;
  errorFile?: string;
  format: "text" | "json";
  base?: string;
}

export const explain = addEngineOptions(
  createCommand("explain", "trace an error that a user got to the tool and the location that cause it", [
    `wiretype explain tools.json --error "tools.17.custom.input_schema: JSON schema is invalid"`,
    "wiretype explain --error-file report.txt -- node server.js",
  ])
    .addOption(new Option("--error <text>", "the message, as it was sent to you").conflicts("errorFile"))
    .option("--error-file <file>", "a file that holds the message, or - for standard input")
    .addOption(formatOption("how to print the answer"))
    .option("--base <url>", `the playground that opens the link (default: ${DEFAULT_BASE})`, baseUrl),
).action(async (argument: string | undefined, flags: Flags) => {
  if (argument === "-" && flags.errorFile === "-")
    throw new InputError("Only one of the catalog and the error can come from standard input.");
  const message = flags.errorFile === undefined ? flags.error : await readText(flags.errorFile);
  if (!message?.trim()) throw new InputError("Give the message with `--error TEXT` or `--error-file FILE`.");
  await withEngine(argument, flags, (session) => run(session, message, flags));
});

async function run(session: Session, message: string, flags: Flags): Promise<void> {
  const { explain } = await import("../../engine/run/explain.ts");
  const { annotate } = await import("../check/annotate.ts");
  noteProblems(session);
  const explanation = await withProgress("Searching", (watch) =>
    explain(session.engine, { ...session.task, message }, watch),
  );
  const found = explanation.culprits.map(({ finding }) => finding);
  const findings = await annotate(found, session, flags.base ?? DEFAULT_BASE);
  const culprits = explanation.culprits.map((culprit, index) => {
    const finding = findings[index] ?? culprit.finding;
    return { ...culprit, finding, advice: finding.hasZodAdvice ? finding.advice : culprit.advice };
  });
  if (flags.format === "json") return printJson(publicExplanation({ ...explanation, culprits }));

  const { explanationText } = await import("../../engine/formats/explanation-text.ts");
  const [first] = findings;
  const { file } = session.source;
  const isPatchable = first && file !== undefined && canFix(first.cause);
  const client = first?.client ? ` --client ${first.client}` : "";
  const fixCommand = isPatchable ? `wiretype fix ${file}${client}` : undefined;
  print(explanationText({ ...explanation, culprits }, { color: wantsColor(), file, fixCommand }));
}

/** These members are public API, so they are listed explicitly. */
function publicExplanation({ verdict, meaning, culprits, unsearched }: Explanation<ReportedFinding>): object {
  const causes = culprits.map((culprit) => ({
    ...pick(culprit.finding, ["tool", "schema", "pointer", "rule", "client", "message"]),
    advice: culprit.advice,
    ...pick(culprit.finding, ["stage", "cause", "harm"]),
    ...pick(culprit, ["refusedBy", "responsible"]),
    ...pick(culprit.finding, ["file", "position", "link"]),
  }));
  return { version: 1, verdict, meaning, causes, unsearched };
}
