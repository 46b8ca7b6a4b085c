import { version } from "../../../package.json";
import type { ClientId } from "../../engine/clients/ids.ts";
import { loadRuleIds } from "../../engine/clients/load.ts";
import { matchFindings } from "../../engine/findings/identity.ts";
import { SEVERITIES } from "../../engine/findings/order.ts";
import { RULES } from "../../engine/findings/rules.ts";
import type { Finding, Severity } from "../../engine/findings/types.ts";
import { usabilityOf } from "../../engine/findings/usability.ts";
import { formatReport } from "../../engine/formats/index.ts";
import type { ReportFormat } from "../../engine/formats/types.ts";
import { check } from "../../engine/run/check.ts";
import { review } from "../../engine/run/review.ts";
import { summarize } from "../../runtime/entries.ts";
import { catalogOf, chosenClients } from "../input.ts";
import type { EngineFlags } from "../options.ts";
import { EXIT, note, print, wantsColor, withProgress } from "../output.ts";
import type { Session } from "../session.ts";
import { reportedPath } from "../sources/file.ts";
import { openSaved } from "../sources/source.ts";
import { anchorFile } from "./anchor.ts";
import { annotate } from "./annotate.ts";
import { readBaseline, writeBaseline } from "./baseline.ts";
import { applyRuleSettings, covers, type RuleSetting } from "./rule-settings.ts";

export interface CheckFlags extends EngineFlags {
  client?: ClientId[];
  format: ReportFormat;
  failOn: Severity | "never";
  rule?: RuleSetting[];
  baseline?: string;
  updateBaseline?: boolean;
  against?: string;
  base?: string;
  verbose?: boolean;
  quiet?: boolean;
}

export async function runCheck(session: Session, flags: CheckFlags): Promise<void> {
  const { source, catalog, state } = session;
  const { baseline, updateBaseline, against, rule: settings = [] } = flags;
  const clients = chosenClients(session, flags.client);
  const known = baseline === undefined || updateBaseline ? undefined : await readBaseline(baseline);
  if (settings.length > 0) await noteUnknownRules(settings);

  const { engine, task } = session;
  const earlier = against === undefined ? undefined : summarize(await catalogOf(await openSaved(against)));
  const found = earlier
    ? await withProgress("Reviewing", (watch) =>
        review(engine, { before: { ...task, catalog: earlier }, after: task, clients }, watch),
      )
    : await withProgress("Checking", (watch) => check(engine, { ...task, clients }, watch));
  const checked = "clients" in found ? found.clients : (clients ?? state.clients);
  const all = applyRuleSettings(found.findings, settings);
  if (baseline !== undefined && updateBaseline) {
    await writeBaseline(baseline, all);
    note(`Findings written to ${baseline}: ${all.length}.`);
  }
  const fresh = updateBaseline ? [] : matchFindings(all, known ?? []).fresh;

  const annotated = await annotate(fresh, { ...session, state: { ...state, clients: checked } }, flags.base);
  const report = {
    wiretypeVersion: version,
    source: source.name,
    file: source.file === undefined ? undefined : reportedPath(source.file),
    anchorFile: anchorFile(flags),
    converter: flags.converter ?? state.converter,
    tools: catalog.tools.length,
    usability: usabilityOf(all, checked),
    findings: (await source.trace?.(annotated)) ?? annotated,
    baselined: baseline === undefined ? undefined : all.length - fresh.length,
    review:
      "fixed" in found
        ? {
            tools: found.tools.flatMap(({ tool, status }) => (status === "same" ? [] : [{ tool, status }])),
            fixed: applyRuleSettings(found.fixed, settings),
          }
        : undefined,
  };
  print(
    formatReport(flags.format, report, {
      color: wantsColor(),
      verbose: flags.verbose === true,
      quiet: flags.quiet,
    }),
  );
  const failing = SEVERITIES.slice(0, SEVERITIES.indexOf(flags.failOn as Severity) + 1);
  if (fresh.some(({ severity }) => failing.includes(severity))) process.exitCode = EXIT.findings;
  else noteUnchecked(all);
}

/** A run that passes must not pass for a full one, whatever its format and its baseline. */
function noteUnchecked(findings: Finding[]): void {
  const names = findings.filter(({ rule }) => rule === "analysis/stopped").map(({ tool }) => `\`${tool}\``);
  if (names.length === 0) return;
  note(`warning: Not checked: ${names.join(", ")}. \`--rule analysis/stopped=error\` makes that a failure.`);
}

/** Only a warning, so that a rule that a later release drops breaks nobody's CI. */
async function noteUnknownRules(settings: RuleSetting[]): Promise<void> {
  const ids = [...Object.keys(RULES), ...(await loadRuleIds())];
  for (const setting of settings) {
    const isKnown = setting.id.startsWith("catalog/") || ids.some((id) => covers(setting, id));
    if (!isKnown) note(`warning: There is no rule \`${setting.id}\`.`);
  }
}
