import type { Catalog, Tool } from "../../engine/catalog/types.ts";
import type { ClientId } from "../../engine/clients/ids.ts";
import { messageOf } from "../../engine/errors.ts";
import { stoppedReport, stoppedReview } from "../../engine/findings/stopped.ts";
import type { Finding } from "../../engine/findings/types.ts";
import type { ReviewSummary } from "../../engine/formats/types.ts";
import { combineReports } from "../../engine/run/combine.ts";
import type { Session } from "../engine/session.ts";
import { withProgress } from "../output.ts";
import { newFindings } from "./baseline.ts";

/** A finding, and the index of its tool where it came from one. Names alone may be ambiguous. */
export interface IndexedFinding extends Finding {
  toolIndex?: number;
}

interface Found {
  findings: IndexedFinding[];
  review?: ReviewSummary;
}

export async function checkCatalog({ catalog, state, ask }: Session, clients: ClientId[]): Promise<Found> {
  const reports = await withProgress("Checking", catalog.tools, (tool) =>
    ask("analyze", { tool, clients }).catch((error) => stoppedReport(tool.name, messageOf(error))),
  );
  const indexed = reports.map((report, toolIndex) => ({
    ...report,
    findings: report.findings.map((finding) => ({ ...finding, toolIndex })),
  }));
  return { findings: combineReports(catalog, indexed, { clients, serverName: state.serverName }).findings };
}

/** What broke since `earlier`, as findings, and what else changed. */
export async function reviewCatalog(
  { catalog, ask }: Session,
  clients: ClientId[],
  earlier: Catalog,
): Promise<Found> {
  const reviews = await withProgress("Reviewing", pairs(earlier.tools, catalog.tools), (pair) =>
    ask("review", { ...pair, clients }).catch((error) =>
      stoppedReview(stoppedReport(((pair.after ?? pair.before) as Tool).name, messageOf(error))),
    ),
  );
  const [old, current] = [earlier, catalog].map((each) => combineReports(each, [], { clients }).findings) as [
    Finding[],
    Finding[],
  ];
  const broke = reviews.flatMap((review, toolIndex) =>
    review.broke.map(({ finding }) => (review.status === "removed" ? finding : { ...finding, toolIndex })),
  );
  return {
    findings: [...newFindings(current, old), ...broke],
    review: {
      tools: reviews.flatMap(({ tool, status }) => (status === "same" ? [] : [{ tool, status }])),
      fixed: [
        ...newFindings(old, current),
        ...reviews.flatMap(({ fixed }) => fixed.map(({ finding }) => finding)),
      ],
    },
  };
}

/** Tools of one name are paired in order. The current tools come first, at their own indexes. */
function pairs(earlier: Tool[], current: Tool[]): { before: Tool | null; after: Tool | null }[] {
  const unpaired = new Map<string, Tool[]>();
  for (const tool of earlier) unpaired.set(tool.name, [...(unpaired.get(tool.name) ?? []), tool]);
  const kept = current.map((after) => ({ before: unpaired.get(after.name)?.shift() ?? null, after }));
  return [...kept, ...[...unpaired.values()].flat().map((before) => ({ before, after: null }))];
}
