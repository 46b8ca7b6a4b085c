import { code } from "../text.ts";
import { FIT, MATCH } from "./fit.ts";
import { reportedFinding } from "./reported.ts";
import type { Complaint, Suspect } from "./types.ts";

/** The most that a client's prefix and a server's name are taken to add. */
export const LONGEST_AFFIX = 32;

/** A name that is too long only with the server's name beside it, which the catalog does not know. */
export function longNameSuspects(
  names: readonly string[],
  { objections, name, tools }: Complaint,
): Suspect[] {
  const by = objections.find((objection) => objection.cause === "tool-name" && objection.by)?.by;
  if (!by || !name) return [];
  const sent = name.length ?? name.limit + 1;
  const fitting = (tools.length > 0 ? tools : names).filter(
    ({ length }) => length <= (name.length ?? Infinity) && length + LONGEST_AFFIX >= sent,
  );
  const [tool] = fitting.sort((a, b) => b.length - a.length);
  if (tool === undefined) return [];
  const message = `${by.stage.label} rejects the whole request, because the name ${code(tool)} has ${tool.length} characters, and more than ${name.limit} once the client adds the server's name.`;
  const finding = reportedFinding(by, { tool, harm: "request-refused", message });
  return [{ finding: { ...finding, toolIndex: names.indexOf(tool) }, fit: FIT.unsaid, match: MATCH.carried }];
}
