import type { Tool } from "../../engine/catalog/types.ts";
import { identityOf } from "../../engine/findings/identity.ts";
import type { Review } from "../../engine/findings/review/types.ts";
import type { Finding, LocatedFinding } from "../../engine/findings/types.ts";
import { PositionIndex } from "../../engine/samples/position-index.ts";

/**
 * Adds to a review of two published lists what a check from the inside found. A snapshot holds no zod, so a fault of
 * the zod is known to be new only in a new place, or where it fails the list that the snapshot was taken from.
 */
export function withInside(review: Review, inside: LocatedFinding[], before: Tool[], after: Tool[]): Review {
  const advice = new Map(inside.map((finding) => [identityOf(finding), finding.advice]));
  const known = review.findings.map((finding) => ({
    ...finding,
    advice: advice.get(identityOf(finding)) ?? finding.advice,
  }));
  const ofZod = inside.filter(({ rule, severity }) => rule.startsWith("zod/") && severity !== "info");
  const fresh = ofZod.flatMap((finding): LocatedFinding[] => {
    if (finding.harm === "server-lost") return [{ ...finding, breaksCallers: true }];
    return isInNewPlace(finding, before, after) ? [finding] : [];
  });
  // What stands in the list for a tool that cannot be published is nothing that a client sees.
  const unlisted = new Set(fresh.filter(({ breaksCallers }) => breaksCallers).map(({ tool }) => tool));
  const isListed = ({ tool }: { tool: string }): boolean => !unlisted.has(tool);
  return {
    ...review,
    findings: [...fresh, ...known.filter(isListed)],
    fixed: review.fixed.filter(isListed),
    harmless: review.harmless.filter(isListed),
  };
}

function isInNewPlace({ tool, schema, pointer }: Finding, ...releases: [Tool[], Tool[]]): boolean {
  const [old, current] = releases.map((tools) => {
    const found = tools.find(({ name }) => name === tool);
    return found && new PositionIndex((schema === "input" ? found.inputSchema : found.outputSchema) ?? {});
  });
  if (!old || !current) return true;
  const { path } = current.near(pointer);
  const was = old.along(path);
  return was.path.length < path.length || was.merged.parts.length === 0;
}
