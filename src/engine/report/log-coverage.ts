import { type Catalog, type Exchange, hasFailed, type LogScope } from "../catalog/types.ts";

/** What was checked of a log, and what was not. The JSON and SARIF reports give it as it is. */
export interface LogCoverage extends LogScope {
  calls: number;
  results: number;
  /** The results that have `isError`. */
  errorResults: number;
  /** The calls that got a JSON-RPC error in place of a result. */
  errors: number;
  /** The calls before `restartLine`. */
  earlier: number;
  /** The names of the tools that have a call, a JSON-RPC error, calls of which none succeeded, and no call. */
  tools: { called: string[]; withErrors: string[]; failing: string[]; uncalled: string[] };
}

export type Logged = Pick<Catalog, "exchanges" | "log">;

const toolsOf = (exchanges: Exchange[]): Set<string> => new Set(exchanges.map(({ tool }) => tool));

/** Undefined if the catalog is not a log. `tools` are those that the report is about. */
export function logCoverage(
  { exchanges, log }: Logged = {},
  tools: { name: string }[],
): LogCoverage | undefined {
  if (!exchanges || !log) return undefined;
  const listed = new Set(tools.map(({ name }) => name));
  const calls = exchanges.filter(({ tool }) => listed.has(tool));
  const errors = calls.filter(({ error }) => error !== undefined);
  const called = toolsOf(calls);
  const working = toolsOf(calls.filter((each) => !hasFailed(each)));
  const failing = [...called].filter((name) => !working.has(name));
  const uncalled = [...listed].filter((name) => !called.has(name));
  return {
    ...log,
    calls: calls.length,
    results: calls.filter(({ result }) => result).length,
    errorResults: calls.filter(({ result }) => result?.value.isError).length,
    errors: errors.length,
    earlier: calls.filter(({ call }) => call.position.line < (log.restartLine ?? 0)).length,
    tools: { called: [...called], withErrors: [...toolsOf(errors)], failing, uncalled },
  };
}
