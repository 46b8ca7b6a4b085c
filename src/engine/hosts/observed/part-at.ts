import type { Position } from "../../catalog/types.ts";
import { isWithin } from "../../json/pointer.ts";
import type { CallSite, ToolInside, ZodPart } from "./types.ts";

/** The innermost zod schema that a location in a published schema comes from. */
export function partAt(
  { parts }: ToolInside,
  { schema, pointer }: Pick<ZodPart, "schema" | "pointer">,
): ZodPart | undefined {
  let best: ZodPart | undefined;
  let bestLength = -1;
  // On a tie, `pointer` wins over `bodyPointer`.
  for (const side of ["pointer", "bodyPointer"] as const) {
    for (const part of parts) {
      if (part.schema !== schema || part[side].length <= bestLength || !isWithin(pointer, part[side]))
        continue;
      best = part;
      bestLength = part[side].length;
    }
  }
  return best;
}

/** The zod schemas directly inside this one. For a schema that is used twice, they are stored under its first use. */
export function partsIn({ parts }: ToolInside, { schema, bodyPointer }: ZodPart): ZodPart[] {
  const index = parts.findIndex((part) => part.schema === schema && part.bodyPointer === bodyPointer);
  return parts.filter(({ parent }) => parent === index);
}

export function parentOf({ parts }: ToolInside, { parent }: ZodPart): ZodPart | undefined {
  return parent === undefined ? undefined : parts[parent];
}

/** The line of code for a schema location: that of the nearest enclosing property, or else the tool's registration. */
function siteAt(inside: ToolInside, location: Pick<ZodPart, "schema" | "pointer">): CallSite | undefined {
  for (let part = partAt(inside, location); part; part = parentOf(inside, part)) {
    if (part.sites[0]) return part.sites[0];
  }
  // A server that lists its tools by itself may have only the line of the input schema.
  return inside.isAssumed && location.schema === "output" && !inside.failure
    ? undefined
    : inside.registration[0];
}

/** Findings with the `file` and `position` of their tools' code, where that is known. */
export function withSites<Found extends Pick<ZodPart, "schema" | "pointer"> & { tool: string }>(
  findings: Found[],
  tools: ToolInside[],
): (Found & { file?: string; position?: Position })[] {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  return findings.map((finding) => {
    const inside = byName.get(finding.tool);
    const site = inside && siteAt(inside, finding);
    if (!site) return finding;
    return { ...finding, file: site.file, position: { line: site.line, column: site.column } };
  });
}

export function hasUnpublishedStep({ isRefined, isPiped, isTransformed }: ZodPart): boolean {
  return isRefined || isPiped || isTransformed;
}
