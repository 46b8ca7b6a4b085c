import type { Tool } from "../../catalog/types.ts";
import { hasUnpublishedStep } from "../../hosts/observed/part-at.ts";
import type { ToolInside } from "../../hosts/observed/types.ts";
import { PositionIndex } from "../../samples/position-index.ts";
import { identityOf } from "../identity.ts";
import type { Finding, LocatedFinding } from "../types.ts";
import { isUnchecked } from "../unchecked.ts";
import type { Review } from "./types.ts";

/**
 * Adds the findings of a check from the inside to a review of two published lists. A snapshot holds no zod, so a
 * problem in the zod code is known to be new only at a new location, or if it makes `tools/list` fail.
 */
export function withInside(
  review: Review,
  inside: LocatedFinding[],
  before: Tool[],
  after: Tool[],
  observed: ToolInside[] = [],
): Review {
  const byIdentity = new Map(inside.map((finding) => [identityOf(finding), finding]));
  const known = review.findings.map((finding) => {
    const { advice, hasZodAdvice } = byIdentity.get(identityOf(finding)) ?? finding;
    return { ...finding, advice, hasZodAdvice };
  });
  const reported = new Set(known.map(identityOf));
  const added = inside.flatMap((finding): LocatedFinding[] => {
    if (isUnchecked(finding)) return reported.has(identityOf(finding)) ? [] : [finding];
    if (!finding.rule.startsWith("zod/") || finding.severity === "info") return [];
    if (finding.harm === "server-lost") return [{ ...finding, breaksCallers: true }];
    return isAtNewLocation(finding, before, after) ? [finding] : [];
  });
  // A tool that cannot be published has only a stub in the list, and no client sees that stub.
  const unlisted = new Set(added.filter(({ breaksCallers }) => breaksCallers).map(({ tool }) => tool));
  const isListed = ({ tool }: { tool: string }): boolean => !unlisted.has(tool);
  return {
    ...review,
    findings: [...added, ...known.filter(isListed)],
    fixed: review.fixed.filter(isListed),
    harmless: review.harmless.filter(isListed),
    refined: observed.filter(({ parts }) => parts.some(hasUnpublishedStep)).map(({ name }) => name),
  };
}

function isAtNewLocation({ tool, schema, pointer }: Finding, ...releases: [Tool[], Tool[]]): boolean {
  const [old, current] = releases.map((tools) => {
    const found = tools.find(({ name }) => name === tool);
    return found && new PositionIndex(found[`${schema}Schema`] ?? {});
  });
  if (!old || !current) return true;
  const { path } = current.near(pointer);
  const was = old.along(path);
  return was.path.length < path.length || was.merged.parts.length === 0;
}
