import { bareId, CLIENT_IDS, type ClientId } from "../clients/ids.ts";
import { chosenClient, identityOf, type KnownFinding, matchFindings } from "../findings/identity.ts";
import { isAtLeastAsBad } from "../findings/order.ts";
import type { Finding } from "../findings/types.ts";
import { isUnchecked } from "../findings/unchecked.ts";

/** The clients and tools that a run checked. A baseline entry for any other is never reported as stale. */
export interface Scope {
  clients: readonly ClientId[];
  hasTool(name: string): boolean;
  hasLog?: boolean;
}

interface BaselineResult<F extends Finding> {
  /** The findings that the baseline does not cover. It never covers something that was not checked. */
  fresh: F[];
  /** The entries that no finding needs any more. */
  stale: KnownFinding[];
  /** The baseline brought up to date: this run's findings, and the entries that the run did not look at. */
  updated: KnownFinding[];
}

export function applyBaseline<F extends Finding>(
  findings: readonly F[],
  entries: readonly KnownFinding[],
  scope: Scope,
): BaselineResult<F> {
  const coverable = findings.filter((finding) => !isUnchecked(finding));
  const { fresh, gone } = matchFindings(coverable, entries.map(regraded), (each) =>
    baselineKey(asEntry(each)),
  );
  const worsened = new Set(fresh.map(asEntry).map(identityOf));
  const unused = gone.filter((entry) => !worsened.has(identityOf(entry)));
  const wasChecked = coverageOf(findings, scope);

  // An entry for a model provider also covers the same problem in every client that uses that provider, and an
  // entry for a bare id covers it in each version.
  const byKey = new Map(entries.map((entry) => [baselineKey(entry), entry]));
  const isKnownElsewhere = (finding: F): boolean => {
    const { client, stage, rule } = finding;
    const wider = client ? [stage, rule.split("/")[0], bareId(client)] : [];
    return CLIENT_IDS.some((id) => {
      const entry = id !== client && wider.includes(id) && byKey.get(baselineKey({ ...finding, client: id }));
      return entry && isAtLeastAsBad(entry, finding);
    });
  };
  const uncovered = new Set(fresh.filter((finding) => !isKnownElsewhere(finding)));
  return {
    fresh: findings.filter((finding) => isUnchecked(finding) || uncovered.has(finding)),
    stale: unused.filter(wasChecked),
    updated: [...coverable.map(asEntry), ...unused.filter((entry) => !wasChecked(entry))],
  };
}

/** A baseline names the client that was chosen, so that an entry outlives the versions that are called recent. */
function asEntry(finding: KnownFinding): KnownFinding {
  return { ...finding, client: chosenClient(finding), recorded: finding.recorded && true };
}

function coverageOf(findings: readonly Finding[], scope: Scope): (entry: KnownFinding) => boolean {
  // Where the catalog as a whole is incomplete, any tool may be in the missing part.
  const unchecked = new Set(findings.filter(isUnchecked).map(({ tool }) => tool));
  return ({ tool, client, severity, recorded }) => {
    if (recorded && !scope.hasLog) return false;
    // Some notes that name no client are made only by the check against the specification.
    const needed = client ?? (severity === "info" ? "spec" : null);
    const hasClient = needed === null || scope.clients.includes(needed);
    return hasClient && scope.hasTool(tool) && !unchecked.has(tool) && !unchecked.has("");
  };
}

/** Rules whose severity was raised from note to warning. An old baseline's notes still cover their findings. */
const REGRADED = ["codex/compaction"];

function regraded(entry: KnownFinding): KnownFinding {
  return entry.severity === "info" && REGRADED.includes(entry.rule)
    ? { ...entry, severity: "warning" }
    : entry;
}

/** Rules that were split from another. An entry of either covers the same location. */
const SPLIT_FROM: Record<string, string> = {
  "claude-code/malformed-dropped": "claude-code/list-rejected",
  "claude-code/root-combinator-dropped": "claude-code/root-combinator-flattened",
  "llama-cpp/large-minimum": "llama-cpp/large-bound",
};

/** The oldest baselines record a rejected output root as a problem of the input root. */
function baselineKey(finding: KnownFinding): string {
  const isMoved = finding.rule === "mcp-ts-sdk/list-rejected" && finding.pointer === "";
  const rule = SPLIT_FROM[finding.rule] ?? finding.rule;
  return identityOf({ ...finding, rule, ...(isMoved && { schema: "input" }) });
}
