import { Option } from "commander";
import { REPORT_FORMATS } from "../../engine/formats/types.ts";
import { addReportFile, addRuleSetting, type CheckFlags, FAIL_LEVELS } from "../check/flags.ts";
import { baseUrl, collect, Subcommand } from "../options.ts";
import { InputError } from "../output.ts";
import { type Session, withEngine } from "../session.ts";

export const check = new Subcommand("check")
  .description("report what breaks between a server's tools and each client's model")
  .examples(
    "wiretype check --inside -- npx tsx src/server.ts",
    "wiretype check -- python server.py",
    `wiretype check --url http://127.0.0.1:3000/mcp --header "Authorization: Bearer $TOKEN"`,
    "wiretype check tools.json --converter ./convert.js --client claude-code",
    "wiretype check tools.json --baseline wiretype-baseline.json --format github",
    "wiretype check --against main:tools.json --format markdown -- node server.js",
  )
  .clientsOption()
  .option("--tool <name>", "check only this tool; repeat it for more", collect)
  .insideOption()
  .formatOption("how to print the findings", REPORT_FORMATS)
  .option("--report <format=file>", "also write the report to a file; repeat it for more", addReportFile)
  .choiceOption("--fail-on <severity>", "exit with 1 at this severity or above", FAIL_LEVELS, "error")
  .option(
    "--rule <id=level>",
    "set a rule, or a family/*, to off, info, warning or error; repeat it for more",
    addRuleSetting,
  )
  .option("--baseline <file>", "report only the findings that are not in this file")
  .option("--update-baseline", "write the current findings to that file")
  .againstOption()
  .choiceOption("--allow <release>", "list the changes that break callers without failing on them", ["major"])
  .option("--base <url>", "give each finding a permalink into the playground at this address", baseUrl)
  .option("--verbose", "list every finding in the text report")
  .addOption(
    new Option("--quiet", "print only the verdict, errors and what fails the run").conflicts("verbose"),
  )
  .engineOptions()
  .action(async (argument: string | undefined, flags: CheckFlags) => {
    if (flags.updateBaseline && flags.baseline === undefined)
      throw new InputError("`--update-baseline` needs `--baseline FILE`.");
    if (flags.allow && flags.against === undefined)
      throw new InputError("`--allow` needs `--against SOURCE`.");
    if (argument === "-" && flags.against === "-")
      throw new InputError("Only one of the two catalogs can come from standard input.");
    const run = async (session: Session): Promise<void> =>
      (await import("../check/run.ts")).runCheck(session, flags);
    await withEngine(argument, flags, run, { failsWholeList: false });
  });
