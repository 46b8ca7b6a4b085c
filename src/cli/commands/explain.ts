import { Command, Option } from "commander";
import type { Explanation } from "../../engine/explain/types.ts";
import type { ReportedFinding } from "../../engine/formats/types.ts";
import { DEFAULT_BASE } from "../address.ts";
import { noteProblems } from "../input.ts";
import { addEngineOptions, baseUrl, type EngineFlags, examples } from "../options.ts";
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
  new Command("explain")
    .description("trace an error that a user got to the tool and the location that cause it")
    .addOption(new Option("--error <text>", "the message, as it was sent to you").conflicts("errorFile"))
    .option("--error-file <file>", "a file that holds the message, or - for standard input")
    .addOption(
      new Option("--format <format>", "how to print the answer").choices(["text", "json"]).default("text"),
    )
    .option("--base <url>", `the playground that opens the link (default: ${DEFAULT_BASE})`, baseUrl)
    .addHelpText(
      "after",
      examples(
        `wiretype explain tools.json --error "tools.17.custom.input_schema: JSON schema is invalid"`,
        "wiretype explain --error-file report.txt -- node server.js",
      ),
    ),
).action(async (argument: string | undefined, flags: Flags) => {
  if (argument === "-" && flags.errorFile === "-")
    throw new InputError("Only one of the catalog and the error can come from standard input.");
  const message = flags.errorFile === undefined ? flags.error : await readText(flags.errorFile);
  if (!message?.trim()) throw new InputError("Give the message with `--error TEXT` or `--error-file FILE`.");
  await withEngine(argument, flags, (session) => run(session, message, flags));
});

async function run(session: Session, message: string, flags: Flags): Promise<void> {
  const [{ explain }, { annotate }] = await Promise.all([
    import("../../engine/run/explain.ts"),
    import("../check/annotate.ts"),
  ]);
  noteProblems(session);
  const explanation = await withProgress("Searching", (watch) =>
    explain(session.engine, { ...session.task, message }, watch),
  );
  const annotated = await annotate(
    explanation.culprits.map(({ finding }) => finding),
    session,
    flags.base ?? DEFAULT_BASE,
  );
  const findings = (await session.source.trace?.(annotated)) ?? annotated;
  const culprits = explanation.culprits.map((culprit, index) => {
    const finding = findings[index] ?? culprit.finding;
    return { ...culprit, finding, advice: finding.hasZodAdvice ? finding.advice : culprit.advice };
  });
  if (flags.format === "json") return printJson(publicExplanation({ ...explanation, culprits }));

  const [{ explanationText }, { canFix }] = await Promise.all([
    import("../../engine/formats/explanation-text.ts"),
    import("../../engine/causes/index.ts"),
  ]);
  const [first] = findings;
  const { file } = session.source;
  const isPatchable = first && file !== undefined && canFix(first.cause);
  print(
    explanationText(
      { ...explanation, culprits },
      {
        color: wantsColor(),
        file,
        fixCommand: isPatchable
          ? `wiretype fix ${file}${first.client ? ` --client ${first.client}` : ""}`
          : undefined,
      },
    ),
  );
}

/** These members are public API, so they are listed explicitly. */
function publicExplanation({ verdict, meaning, culprits }: Explanation<ReportedFinding>): object {
  const causes = culprits.map(({ finding, advice, refusedBy, responsible }) => {
    const { tool, schema, pointer, rule, client, stage, cause, harm, message, file, position, link } =
      finding;
    return {
      tool,
      schema,
      pointer,
      rule,
      client,
      message,
      advice,
      stage,
      cause,
      harm,
      refusedBy,
      responsible,
      file,
      position,
      link,
    };
  });
  return { version: 1, verdict, meaning, causes };
}
