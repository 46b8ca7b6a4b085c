import type { Finding } from "../types.ts";
import { uncheckedTools } from "../unchecked.ts";
import type { Release, Review } from "./types.ts";

/** A user who lowers a rule to `info` says that it breaks nobody. */
export function isBreaking({ breaksCallers, severity }: Finding): boolean {
  return breaksCallers === true && severity !== "info";
}

/** Null when nothing changed, and `unknown` when a tool that could not be reviewed might make it major. */
export function releaseOf({ tools, findings, harmless }: Review): Release | "unknown" | null {
  if (findings.some(isBreaking)) return "major";
  if (uncheckedTools(findings) > 0) return "unknown";
  if (harmless.some(({ release }) => release === "minor")) return "minor";
  return findings.length > 0 || tools.some(({ status }) => status !== "same") ? "patch" : null;
}
