import { type ClientId, optInModesBeside } from "../../engine/clients/ids.ts";
import { withInside } from "../../engine/findings/review/inside.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { hasUnpublishedStep } from "../../engine/hosts/observed/part-at.ts";
import { type CheckReport, checkReport } from "../../engine/report/check-report.ts";
import type { Policy } from "../../engine/report/policy.ts";
import { type ReviewDetails, reviewReport } from "../../engine/report/review-report.ts";
import { check } from "../../engine/run/check.ts";
import { review } from "../../engine/run/review.ts";
import type { CheckScope } from "../../engine/run/runner.ts";
import { summarize } from "../../runtime/entries.ts";
import { chosenClients, noSuchTool } from "../input.ts";
import { withProgress } from "../output.ts";
import type { Session } from "../session.ts";
import type { CheckFlags } from "./flags.ts";

type Found = CheckReport<LocatedFinding> & { review?: ReviewDetails; clients: ClientId[] };

/** Makes the report, under a project's baseline and rule levels. For speed, it stops the workers first. */
export async function checkOrReview(session: Session, flags: CheckFlags, policy: Policy): Promise<Found> {
  const { engine, task, catalog, earlier } = session;
  const asked = { clients: chosenClients(session, flags.client), only: flags.tool };
  const scope = { only: flags.tool, omittedTools: session.state.omittedTools };
  const requireTools = (tools: { name: string }[]): void => {
    const unknown = flags.tool?.find((wanted) => !tools.some(({ name }) => name === wanted));
    if (unknown !== undefined) throw noSuchTool(unknown, catalog.tools);
  };
  const runCheck = (more: CheckScope = {}) =>
    withProgress("Checking", (watch) => check(engine, { ...task, ...asked, ...more }, watch));
  if (!earlier) {
    requireTools(catalog.tools);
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
  requireTools([...catalog.tools, ...before.catalog.tools]);
  let result = await withProgress("Reviewing", (watch) =>
    review(engine, { before, after: published, ...asked }, watch),
  );
  if (task.setup.serverKey) {
    const { findings } = await runCheck();
    result = withInside(result, findings, earlier.catalog.tools, catalog.tools);
  }
  const clients = asked.clients ?? session.state.clients;
  engine.stop();
  const inside = (await session.source.locatedTools?.()) ?? [];
  const refined = inside.filter(({ parts }) => parts.some(hasUnpublishedStep)).map(({ name }) => name);
  const reviewed = { ...result, refined, against: earlier.name, ...scope };
  return { ...reviewReport(reviewed, policy), clients };
}
