import type { LogCoverage } from "../report/log-coverage.ts";
import { codeList, count, joinWords, withCommas } from "../text.ts";
import { inertLine } from "./plain-text.ts";
import type { ClientRow } from "./summary.ts";

export function logRows(log: LogCoverage | undefined): ClientRow[] {
  if (!log) return [];
  const { servers, calls, results, errorResults, errors, earlier, restartLine, outdated } = log;
  const { called, withErrors, failing, uncalled } = log.tools;
  const unanswered = calls - results - errors;
  const answers = [
    count(results, "result") + (errorResults > 0 ? ` (${withCommas(errorResults)} with \`isError\`)` : ""),
    errors > 0 && `${count(errors, "JSON-RPC error")} (from ${codeList(withErrors)})`,
    unanswered > 0 && `${withCommas(unanswered)} with no answer`,
  ].filter((part) => part !== false);
  const rows = {
    "Servers in the log": servers.length > 1 && `${codeList(servers)}, checked as one list`,
    "Checked in the log":
      calls > 0
        ? `${count(calls, "call")} to ${called.length} of ${count(called.length + uncalled.length, "tool")}: ${joinWords(answers)}`
        : "no calls, only the list: use the tools while recording",
    "From earlier runs":
      earlier > 0 &&
      `${withCommas(earlier)} of those calls, before line ${restartLine}: if a handler has changed since, delete the log and record again`,
    "No call succeeded": failing.length > 0 && `${codeList(failing)}, so no ordinary result was checked`,
    "No call checked": calls > 0 && uncalled.length > 0 && codeList(uncalled),
    "Left out": outdated > 0 && `${count(outdated, "call")} made under another list than the last`,
  };
  return Object.entries(rows).flatMap(([label, text]) => (text ? { label, text: inertLine(text) } : []));
}
