import { isClient } from "../clients/ids.ts";
import type { Release, Review, ToolReview } from "../findings/review/types.ts";
import type { Finding } from "../findings/types.ts";
import { isUnchecked, uncheckedTools } from "../findings/unchecked.ts";
import { count } from "../text.ts";
import type { Cause } from "./causes.ts";
import { failsList, listClients } from "./impact.ts";
import { TOTAL_LOSSES } from "./usability.ts";
import type { Verdict } from "./verdict.ts";

/** True if a finding breaks existing callers. A rule that the user has lowered to `info` does not count. */
export function isBreaking({ breaksCallers, severity }: Finding): boolean {
  return breaksCallers === true && severity !== "info";
}

/** The required version bump. Null if nothing changed, and `unknown` if an unchecked change might be major. */
export function releaseOf({ tools, findings, harmless }: Review): Release | "unknown" | null {
  if (findings.some(isBreaking)) return "major";
  if (findings.some(isUnchecked)) return "unknown";
  if (harmless.some(({ release }) => release === "minor")) return "minor";
  return findings.length > 0 || tools.some(({ status }) => status !== "same") ? "patch" : null;
}

/** The headline of a review. `findings` and `causes` are without those that a baseline covers. */
export function releaseVerdict(
  release: ReturnType<typeof releaseOf>,
  findings: Finding[],
  causes: Cause[],
  tools: Pick<ToolReview, "tool" | "status">[],
  allowsMajor = false,
): Verdict {
  if (release === null) return { state: "ok", text: "No change." };
  const isCounted = (finding: Finding): boolean =>
    (isBreaking(finding) && !allowsMajor) || isUnchecked(finding);
  const errors = causes.filter(
    (cause) =>
      cause.severity === "error" && !cause.findings.some((index) => isCounted(findings[index] as Finding)),
  );
  const { names: unchecked, isListIncomplete } = uncheckedTools(findings);
  const headlines = {
    major: `Major release: ${describeBreaks(findings, tools)}.`,
    unknown: "The release may be major.",
    minor: "Minor release: it adds to the tools, and breaks no caller.",
    patch: "Patch release: callers gain nothing and lose nothing.",
  };
  const sentences = [
    headlines[release],
    release === "major" && allowsMajor && "A major release is allowed.",
    unchecked.size > 0 && `${count(unchecked.size, "tool")} could not be checked in full.`,
    isListIncomplete && "A list of tools is incomplete.",
    errors.length > 0 &&
      `It brings ${count(errors.length, release === "major" && !allowsMajor ? "other new error" : "new error")}.`,
  ];
  const isBroken = release === "major" || errors.length > 0;
  const state = isBroken ? "broken" : release === "unknown" ? "unchecked" : "ok";
  return { state, text: sentences.filter(Boolean).join(" ") };
}

function describeBreaks(findings: Finding[], tools: Pick<ToolReview, "tool" | "status">[]): string {
  const broken = new Set(findings.filter(isBreaking).map(({ tool }) => tool));
  if (broken.size === 0) return "the baseline covers what breaks callers";
  if (findings.filter(isBreaking).some(failsList))
    return "it makes the whole server unusable in every client";
  const losses = findings.filter((each) => isBreaking(each) && TOTAL_LOSSES.includes(each.harm));
  const losers = losses.flatMap(({ client }) => (client && isClient(client) ? client : []));
  if (losers.length > 0)
    return `it makes the whole server unusable in ${listClients([...new Set(losers)], 3)}`;
  // A new tool has no callers yet, so if it breaks anything, it breaks the callers of all the other tools.
  const isWhole = broken.has("") || tools.some(({ tool, status }) => status === "added" && broken.has(tool));
  return isWhole ? "it breaks callers" : `it breaks callers of ${count(broken.size, "tool")}`;
}
