import { Option } from "commander";
import { CatalogError } from "../../engine/catalog/types.ts";
import type { Explanation } from "../../engine/explain/types.ts";
import type { ReportedFinding } from "../../engine/formats/types.ts";
import { pick } from "../../engine/json/value.ts";
import { adviceText } from "../../engine/report/advice.ts";
import { fromEntry } from "../../runtime/entries.ts";
import { fixCommand } from "../fix-command.ts";
import { chosenClients, noteProblems } from "../input.ts";
import { type EngineFlags, Subcommand } from "../options.ts";
import { InputError, print, printJson, wantsColor, withProgress } from "../output.ts";
import { type Session, withEngine } from "../session.ts";
import { readText } from "../sources/file.ts";

interface Flags extends EngineFlags {
  error?: string;
  errorFile?: string;
  format: "text" | "json";
  base: string;
}

export const explain = new Subcommand("explain")
  .description("trace an error that a user got to the tool and the location that cause it")
  .examples(
    `wiretype explain tools.json --error "tools.17.custom.input_schema: JSON schema is invalid"`,
    "wiretype explain --error-file report.txt -- node server.js",
  )
  .addOption(new Option("--error <text>", "the message, as it was sent to you").conflicts("errorFile"))
  .option("--error-file <file>", "a file that holds the message, or - for standard input")
  .formatOption("how to print the answer")
  .baseOption("the link")
  .engineOptions()
  .action(async (argument: string | undefined, flags: Flags) => {
    if (argument === "-" && flags.errorFile === "-")
      throw new InputError("Only one of the catalog and the error can come from standard input.");
    const message = flags.errorFile === undefined ? flags.error : await readText(flags.errorFile);
    if (!message?.trim())
      throw new InputError("Give the message with `--error TEXT` or `--error-file FILE`.");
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
  const findings = await annotate(found, session, flags.base);
  const fix = await verifiedFix(session, explanation, message, flags);
  const culprits = explanation.culprits.map((culprit, index) => {
    const finding = findings[index] ?? culprit.finding;
    const isFixed = index === 0 && !finding.hasZodAdvice;
    return { ...culprit, finding, advice: (isFixed && fix?.advice) || culprit.advice };
  });
  if (flags.format === "json") return printJson(publicExplanation({ ...explanation, culprits }));

  const { explanationText } = await import("../../engine/formats/explanation-text.ts");
  const style = { color: wantsColor(), file: session.source.file, fixCommand: fix?.command };
  print(explanationText({ ...explanation, culprits }, style));
}

/** A fix that ends the error, with the command that writes it into the catalog's file, if that works. */
async function verifiedFix(
  session: Session,
  { culprits }: Explanation,
  message: string,
  flags: Flags,
): Promise<{ advice: string; command?: string } | undefined> {
  const lead = culprits[0]?.finding;
  if (!lead || flags.inside) return undefined;
  const { fixError } = await import("../../runtime/fix-error.ts");
  const lists = [chosenClients(session, undefined), ...(lead.client ? [[lead.client]] : [])];
  const fix = await fixError(session.engine, { ...session.task, culprits, message }, lists);
  if (!fix) return undefined;
  const advice = adviceText({ ...lead, fix: fix.applied[0] });
  const { file, text } = session.source;
  if (file === undefined) return { advice };
  const { writeFixes } = await import("../../engine/fixes/write.ts");
  try {
    await writeFixes(text, new Map(fix.changed.map(([index, tool]) => [index, fromEntry(tool)])), lead.cause);
  } catch (error) {
    if (error instanceof CatalogError) return { advice };
    throw error;
  }
  const client = fix.clients === lists[0] ? undefined : fix.clients;
  return {
    advice,
    command: fixCommand(file, { ...flags, client, cause: lead.cause, unsafeFixes: fix.unsafe }),
  };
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
