import type { Catalog, Exchange } from "../catalog/types.ts";
import { codeList, count, joinWords, withCommas } from "../text.ts";
import { inertLine } from "./plain-text.ts";
import type { ClientRow } from "./summary.ts";

const toolsOf = (exchanges: Exchange[]): string[] => [...new Set(exchanges.map(({ tool }) => tool))];

/** What was checked of a log, and what was not. `tools` are those that the report is about. */
export function logRows({
  exchanges,
  log,
  tools,
}: Pick<Catalog, "exchanges" | "log"> & { tools: { name: string }[] }): ClientRow[] {
  if (!exchanges || !log) return [];
  const { servers, outdated, restartLine = 0 } = log;
  const listed = new Set(tools.map(({ name }) => name));
  const calls = exchanges.filter(({ tool }) => listed.has(tool));
  const called = new Set(toolsOf(calls));
  const results = calls.filter(({ result }) => result).length;
  const errors = calls.filter(({ error }) => error !== undefined);
  const unanswered = calls.length - results - errors.length;
  const earlier = calls.filter(({ call }) => call.position.line < restartLine).length;
  const unused = [...listed].filter((name) => !called.has(name));

  const answers = [
    count(results, "result"),
    errors.length > 0 && `${count(errors.length, "JSON-RPC error")} (from ${codeList(toolsOf(errors))})`,
    unanswered > 0 && `${withCommas(unanswered)} with no answer`,
  ].filter((part) => part !== false);
  const rows = {
    "Servers in the log": servers.length > 1 && `${codeList(servers)}, checked as one list`,
    "Checked in the log":
      calls.length > 0
        ? `${count(calls.length, "call")} to ${called.size} of ${count(listed.size, "tool")}: ${joinWords(answers)}`
        : "no calls, only the list: use the tools while recording",
    "From earlier runs":
      earlier > 0 &&
      `${withCommas(earlier)} of those calls, before line ${restartLine}: if a handler has changed since, delete the log and record again`,
    "No call checked": calls.length > 0 && unused.length > 0 && codeList(unused),
    "Left out": outdated > 0 && `${count(outdated, "call")} made under another list than the last`,
  };
  return Object.entries(rows).flatMap(([label, text]) => (text ? { label, text: inertLine(text) } : []));
}
