import { version } from "../../../package.json";
import { catalogCost } from "../../engine/catalog/cost.ts";
import { generatorOf } from "../../engine/catalog/generator.ts";
import { type ClientId, optInModesBeside } from "../../engine/clients/ids.ts";
import { SEVERITIES } from "../../engine/findings/order.ts";
import { withInside } from "../../engine/findings/review/inside.ts";
import type { LocatedFinding, Severity } from "../../engine/findings/types.ts";
import { formatReport } from "../../engine/formats/index.ts";
import type { Report } from "../../engine/formats/types.ts";
import { pick } from "../../engine/json/value.ts";
import { isAmong } from "../../engine/lists.ts";
import { type CheckReport, checkReport } from "../../engine/report/check-report.ts";
import { covers, type Policy, type RuleSetting } from "../../engine/report/policy.ts";
import { isMeantBreak, type ReviewDetails, reviewReport } from "../../engine/report/review-report.ts";
import { check } from "../../engine/run/check.ts";
import { review } from "../../engine/run/review.ts";
import type { CheckScope } from "../../engine/run/runner.ts";
import { summarize } from "../../runtime/entries.ts";
import { fixCommand } from "../fix-command.ts";
import { chosenClients, noSuchTool } from "../input.ts";
import { EXIT, note, print, wantsColor, withProgress } from "../output.ts";
import { replaceFile } from "../replace-file.ts";
import type { Session } from "../session.ts";
import { reportedPath, repositoryPaths } from "../sources/file.ts";
import { nameInReports } from "../sources/source.ts";
import { annotate, fallbackFiles, sourceTexts } from "./annotate.ts";
import { baselineText, readBaseline } from "./baseline.ts";
import type { CheckFlags } from "./flags.ts";

export async function runCheck(session: Session, flags: CheckFlags): Promise<void> {
  const { source, catalog, state } = session;
  const { baseline: path, updateBaseline, rule: rules = [] } = flags;
  const baseline = path === undefined ? undefined : await readBaseline(path, updateBaseline);
  const policy = { rules, allowsMajor: flags.allow === "major", updateBaseline, baseline };
  if (rules.length > 0) await noteUnknownNames(rules, session);

  // For speed, compute the cost only for a report that shows it, and while the workers load.
  const tools = catalog.tools.filter(({ name }) => isAmong(flags.tool, name));
  const showsCost = flags.verbose || [flags, ...(flags.report ?? [])].some(({ format }) => format === "json");
  const cost = showsCost ? catalogCost(tools) : undefined;
  const { clients, ...result } = await checkOrReview(session, flags, policy);
  if (path !== undefined && updateBaseline && result.baseline) {
    await replaceFile(path, baselineText(result.baseline.updated));
    note(`Findings written to ${path}: ${result.baseline.updated.length}.`);
  }

  const findings = await annotate(result.findings, { ...session, state: { ...state, clients } }, flags.base);
  const report: Report = {
    ...result,
    findings,
    wiretypeVersion: version,
    source: nameInReports(source),
    file: source.file === undefined ? undefined : reportedPath(source.file),
    ...fallbackFiles(flags),
    fromRoot: repositoryPaths(),
    texts: await sourceTexts(source, findings),
    converter: flags.converter ?? state.converter,
    cost,
    insideUnseen: source.insideUnseen,
    hasUncheckedZod: flags.command && !flags.inside && tools.some((tool) => generatorOf(tool) === "zod"),
    fixCommand: source.file === undefined || catalog.log ? undefined : fixCommand(source.file, flags),
  };
  const { verbose = false, quiet } = flags;
  const failing = SEVERITIES.slice(0, SEVERITIES.indexOf(flags.failOn as Severity) + 1);
  const style = { color: false, verbose, quiet, failing };
  print(formatReport(flags.format, report, { ...style, color: wantsColor() }));
  for (const { format, path } of flags.report ?? []) {
    await replaceFile(path, formatReport(format, report, style));
  }
  const counted = findings.filter((finding) => !(flags.allow && isMeantBreak(finding)));
  if (counted.some(({ severity }) => failing.includes(severity))) process.exitCode = EXIT.findings;
}

type Found = CheckReport<LocatedFinding> & { review?: ReviewDetails; clients: ClientId[] };

/** Makes the report, under a project's baseline and rule levels. For speed, it stops the workers first. */
async function checkOrReview(session: Session, flags: CheckFlags, policy: Policy): Promise<Found> {
  const { engine, task, catalog, earlier } = session;
  const asked = { clients: chosenClients(session, flags.client), only: flags.tool };
  const omitted = pick(session.source.defaults, ["omittedTools", "omittedLog"]);
  const scope = { catalog, only: flags.tool, ...omitted };
  const known = [...catalog.tools, ...(earlier?.catalog.tools ?? [])];
  const unknown = flags.tool?.find((wanted) => !known.some(({ name }) => name === wanted));
  if (unknown !== undefined) throw noSuchTool(unknown, catalog.tools);
  const runCheck = (more: CheckScope = {}) =>
    withProgress("Checking", (watch) => check(engine, { ...task, ...asked, ...more }, watch));
  if (!earlier) {
    const { findings, clients } = await runCheck();
    const modes = optInModesBeside(clients);
    const optIn = modes.length > 0 ? await runCheck({ clients: modes, skipsAdvice: true }) : undefined;
    engine.stop();
    const checked = { findings, clients, optIn, tools: catalog.tools, ...scope };
    return { ...checkReport(checked, policy), clients };
  }

  // Only the current release has a running server, so both releases are compared as published.
  const published = { ...task, setup: { ...task.setup, serverKey: undefined } };
  const before = { ...published, catalog: summarize(earlier.catalog) };
  let result = await withProgress("Reviewing", (watch) =>
    review(engine, { before, after: published, ...asked }, watch),
  );
  if (task.setup.serverKey) {
    const { findings } = await runCheck();
    const observed = await session.source.locatedTools?.();
    result = withInside(result, findings, earlier.catalog.tools, catalog.tools, observed);
  }
  const clients = asked.clients ?? session.state.clients;
  engine.stop();
  return { ...reviewReport({ ...result, against: earlier.name, ...scope }, policy), clients };
}

/** Only warnings, so that a rule that a later release drops breaks nobody's CI. */
async function noteUnknownNames(settings: RuleSetting[], { catalog, earlier }: Session): Promise<void> {
  const rules = await (await import("../../engine/run/rules.ts")).loadRules();
  for (const setting of settings) {
    if (!rules.some(({ id }) => covers(setting, id))) note(`warning: There is no rule \`${setting.id}\`.`);
  }
  // With `--against`, an `ignore` entry may name a tool that has been removed.
  for (const tool of new Set(earlier ? [] : settings.map((setting) => setting.tool))) {
    if (tool && !catalog.tools.some(({ name }) => name === tool))
      note(`warning: \`ignore\` names the tool \`${tool}\`, which is not in the list.`);
  }
}
