import type { ClientId } from "../../engine/clients/ids.ts";
import type { Review } from "../../engine/findings/review/types.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { check } from "../../engine/run/check.ts";
import { review } from "../../engine/run/review.ts";
import { summarize } from "../../runtime/entries.ts";
import { catalogOf, chosenClients, noSuchTool } from "../input.ts";
import { withoutSecretValues, withProgress } from "../output.ts";
import type { Session } from "../session.ts";
import type { CheckFlags } from "./flags.ts";
import { withInside } from "./review-inside.ts";

export interface Found {
  findings: LocatedFinding[];
  clients: ClientId[];
  review?: Review & { against: string };
}

/** Runs the check or, with `--against`, the review. */
export async function find(session: Session, flags: CheckFlags): Promise<Found> {
  const { engine, task, source, catalog } = session;
  const asked = { clients: chosenClients(session, flags.client), only: flags.tool };
  const requireTools = (tools: { name: string }[]): void => {
    const unknown = flags.tool?.find((wanted) => !tools.some(({ name }) => name === wanted));
    if (unknown !== undefined) throw noSuchTool(unknown, catalog.tools);
  };
  if (flags.against === undefined) {
    requireTools(catalog.tools);
    return withProgress("Checking", (watch) => check(engine, { ...task, ...asked }, watch));
  }

  const { openEarlier } = await import("./earlier.ts");
  const earlier = await openEarlier(flags.against, flags.snapshot ?? source.file);
  const earlierCatalog = await catalogOf(earlier);
  // The running server's validators cannot speak for the release before, so both are judged as published.
  const published = { ...task, setup: { ...task.setup, serverKey: undefined } };
  const before = { ...published, catalog: summarize(earlierCatalog) };
  requireTools([...catalog.tools, ...before.catalog.tools]);
  // A snapshot has a server's secrets hidden, which must not pass for a change.
  const text = withoutSecretValues(source.text);
  const after =
    text === source.text
      ? published
      : { ...published, catalog: summarize(await catalogOf({ ...source, text })) };
  let result = await withProgress("Reviewing", (watch) => review(engine, { before, after, ...asked }, watch));
  if (task.setup.serverKey) {
    const { findings } = await withProgress("Checking", (watch) =>
      check(engine, { ...task, ...asked }, watch),
    );
    result = withInside(result, findings, earlierCatalog.tools, catalog.tools);
  }
  const clients = asked.clients ?? session.state.clients;
  return { findings: result.findings, clients, review: { ...result, against: earlier.name } };
}
