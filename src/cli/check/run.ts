import { version } from "../../../package.json";
import { catalogCost } from "../../engine/catalog/cost.ts";
import { generatorOf } from "../../engine/catalog/generator.ts";
import { SEVERITIES } from "../../engine/findings/order.ts";
import type { Severity } from "../../engine/findings/types.ts";
import { formatReport } from "../../engine/formats/index.ts";
import type { Report } from "../../engine/formats/types.ts";
import { isAmong } from "../../engine/lists.ts";
import { isMeantBreak } from "../../engine/report/review-report.ts";
import { covers, type RuleSetting } from "../../engine/report/rule-levels.ts";
import { fixCommand } from "../fix-command.ts";
import { EXIT, note, print, wantsColor } from "../output.ts";
import { replaceFile } from "../replace-file.ts";
import type { Session } from "../session.ts";
import { reportedPath, repositoryPaths } from "../sources/file.ts";
import { anchorFile, annotate, snapshotFile, sourceTexts } from "./annotate.ts";
import { baselineText, readBaseline, readBaselineToUpdate } from "./baseline.ts";
import { checkOrReview } from "./find.ts";
import type { CheckFlags } from "./flags.ts";

export async function runCheck(session: Session, flags: CheckFlags): Promise<void> {
  const { source, catalog, state } = session;
  const { baseline: path, updateBaseline, rule: rules = [] } = flags;
  const read = updateBaseline ? readBaselineToUpdate : readBaseline;
  const policy = {
    rules,
    allowsMajor: flags.allow === "major",
    updateBaseline,
    baseline: path === undefined ? undefined : await read(path),
  };
  if (rules.length > 0) await noteUnknownRules(rules);

  // For speed, compute the cost only for a report that shows it, and while the workers load.
  const tools = catalog.tools.filter(({ name }) => isAmong(flags.tool, name));
  const showsCost = flags.verbose || [flags, ...(flags.report ?? [])].some(({ format }) => format === "json");
  const cost = showsCost ? catalogCost(tools) : undefined;
  const exchanges = catalog.exchanges?.filter(({ tool }) => tools.some(({ name }) => name === tool));
  const { clients, ...result } = await checkOrReview(session, flags, policy);
  // With `--against`, an `ignore` entry may name a tool that has been removed.
  if (flags.against === undefined) noteUnknownTools(rules, catalog.tools);
  if (path !== undefined && updateBaseline && result.baseline) {
    await replaceFile(path, baselineText(result.baseline.updated));
    note(`Findings written to ${path}: ${result.baseline.updated.length}.`);
  }

  const findings = await annotate(result.findings, { ...session, state: { ...state, clients } }, flags.base);
  const report: Report = {
    ...result,
    findings,
    wiretypeVersion: version,
    source: source.name,
    file: source.file === undefined ? undefined : reportedPath(source.file),
    anchorFile: anchorFile(flags),
    snapshotFile: snapshotFile(flags),
    fromRoot: repositoryPaths(),
    texts: await sourceTexts(source, findings),
    converter: flags.converter ?? state.converter,
    cost,
    log: exchanges && { calls: exchanges.length, results: exchanges.filter(({ result }) => result).length },
    insideUnseen: source.insideUnseen,
    hasUncheckedZod: flags.command && !flags.inside && tools.some((tool) => generatorOf(tool) === "zod"),
    fixCommand: source.file === undefined || exchanges ? undefined : fixCommand(source.file, flags),
  };
  const { verbose = false, quiet } = flags;
  const style = { color: false, verbose, quiet, showsNotes: flags.failOn === "info" };
  print(formatReport(flags.format, report, { ...style, color: wantsColor() }));
  for (const { format, path } of flags.report ?? []) {
    await replaceFile(path, formatReport(format, report, style));
  }
  const failing = SEVERITIES.slice(0, SEVERITIES.indexOf(flags.failOn as Severity) + 1);
  const counted = findings.filter((finding) => !(flags.allow && isMeantBreak(finding)));
  if (counted.some(({ severity }) => failing.includes(severity))) process.exitCode = EXIT.findings;
}

/** Only a warning, so that a rule that a later release drops breaks nobody's CI. */
async function noteUnknownRules(settings: RuleSetting[]): Promise<void> {
  const rules = await (await import("../../engine/run/rules.ts")).loadRules();
  for (const setting of settings) {
    const isKnown = rules.some(({ id }) => covers(setting, id));
    if (!isKnown) note(`warning: There is no rule \`${setting.id}\`.`);
  }
}

function noteUnknownTools(settings: RuleSetting[], tools: { name: string }[]): void {
  for (const tool of new Set(settings.map((setting) => setting.tool))) {
    if (tool && !tools.some(({ name }) => name === tool))
      note(`warning: \`ignore\` names the tool \`${tool}\`, which is not in the list.`);
  }
}
