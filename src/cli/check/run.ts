import { version } from "../../../package.json";
import { catalogCost } from "../../engine/catalog/cost.ts";
import { SEVERITIES } from "../../engine/findings/order.ts";
import { RULES } from "../../engine/findings/rules.ts";
import type { Finding, Severity } from "../../engine/findings/types.ts";
import { usabilityOf } from "../../engine/findings/usability.ts";
import { formatReport } from "../../engine/formats/index.ts";
import { summarizeReview } from "../../engine/formats/review-summary.ts";
import type { Report } from "../../engine/formats/types.ts";
import { isAmong } from "../../engine/run/check.ts";
import { EXIT, note, print, wantsColor, withoutSecretValues } from "../output.ts";
import { replaceFile } from "../replace-file.ts";
import type { Session } from "../session.ts";
import { reportedPath } from "../sources/file.ts";
import { anchorFile } from "./anchor.ts";
import { annotate } from "./annotate.ts";
import { applyBaseline, readBaseline, writeBaseline } from "./baseline.ts";
import { find } from "./find.ts";
import type { CheckFlags } from "./flags.ts";
import { applyRuleSettings, covers, levelOf, type RuleSetting } from "./rule-settings.ts";

export async function runCheck(session: Session, flags: CheckFlags): Promise<void> {
  const { source, catalog, state } = session;
  const { baseline, updateBaseline, rule: settings = [] } = flags;
  const known = baseline === undefined || updateBaseline ? undefined : await readBaseline(baseline);
  if (settings.length > 0) await noteUnknownRules(settings);

  const { clients, review, findings } = await find(session, flags);
  // In a review, a setting may be about a tool that is gone.
  if (!review) noteUnknownTools(settings, catalog.tools);
  const all = applyRuleSettings(findings, settings);
  if (baseline !== undefined && updateBaseline) {
    await writeBaseline(baseline, all);
    note(`Findings written to ${baseline}: ${all.length}.`);
  }
  const unchecked = findings.filter(isStopped).map(({ tool }) => tool);
  const hasTool = (name: string): boolean =>
    !review && isAmong(flags.tool, name) && !unchecked.includes(name);
  const { fresh, stale } = applyBaseline(updateBaseline ? [] : all, known ?? [], { clients, hasTool });

  const annotated = await annotate(fresh, { ...session, state: { ...state, clients } }, flags.base);
  const checked = catalog.tools.filter(({ name }) => isAmong(flags.tool, name));
  const report: Report = {
    wiretypeVersion: version,
    source: source.name,
    file: source.file === undefined ? undefined : reportedPath(source.file),
    anchorFile: anchorFile(flags),
    converter: flags.converter ?? state.converter,
    tools: checked.length,
    cost: catalogCost(checked),
    usability: review ? [] : usabilityOf(all, clients),
    findings: (await source.trace?.(annotated)) ?? annotated,
    baselined: baseline === undefined ? undefined : all.length - fresh.length,
    silenced: findings.filter((each) => each.severity !== "info" && levelOf(each, settings) === "off").length,
    stale: known && stale,
    review:
      review &&
      summarizeReview(
        { ...review, findings: all, fixed: applyRuleSettings(review.fixed, settings) },
        review.against,
      ),
  };
  const style = { color: false, verbose: flags.verbose === true, quiet: flags.quiet };
  print(formatReport(flags.format, report, { ...style, color: wantsColor() }));
  for (const { format, path } of flags.report ?? []) {
    await replaceFile(path, withoutSecretValues(formatReport(format, report, style)));
  }
  const failing = SEVERITIES.slice(0, SEVERITIES.indexOf(flags.failOn as Severity) + 1);
  if (fresh.some(({ severity }) => failing.includes(severity))) process.exitCode = EXIT.findings;
  else noteUnchecked(all);
}

function isStopped({ rule }: Finding): boolean {
  return rule === "analysis/stopped";
}

/** A run that passes must not pass for a full one, whatever its format and its baseline. */
function noteUnchecked(findings: Finding[]): void {
  const names = findings.filter(isStopped).map(({ tool }) => `\`${tool}\``);
  if (names.length === 0) return;
  note(`warning: Not checked: ${names.join(", ")}. \`--rule analysis/stopped=error\` makes that a failure.`);
}

/** Only a warning, so that a rule that a later release drops breaks nobody's CI. */
async function noteUnknownRules(settings: RuleSetting[]): Promise<void> {
  const { loadRuleIds } = await import("../../engine/clients/load.ts");
  const ids = [...Object.keys(RULES), ...(await loadRuleIds())];
  for (const setting of settings) {
    const isKnown = setting.id.startsWith("catalog/") || ids.some((id) => covers(setting, id));
    if (!isKnown) note(`warning: There is no rule \`${setting.id}\`.`);
  }
}

function noteUnknownTools(settings: RuleSetting[], tools: { name: string }[]): void {
  for (const tool of new Set(settings.map((setting) => setting.tool))) {
    if (tool && !tools.some(({ name }) => name === tool))
      note(`warning: \`ignore\` names the tool \`${tool}\`, which is not in the list.`);
  }
}
