/** What a log shows of a call or a result. It outranks a prediction from the schema. */
import type { Exchange } from "../catalog/types.ts";
import { valueAt } from "../json/pointer.ts";
import { jsonEqual } from "../json/value.ts";
import type { CallResult, PreparedTool, ResultVerdict } from "./types.ts";

type Verdict = CallResult | ResultVerdict;

/** How SDK 1.x and 2.x word their rejection of a call. The group is the validator's reason. */
export const INPUT_REJECTED =
  /^(?:MCP error -32602: )?(?:Input validation error: )?Invalid arguments for tool \S+: (.*)/s;

/** How the TypeScript and Python SDKs word their rejection of a result, with the same group. */
export const OUTPUT_REJECTED =
  /^(?:MCP error -32602: )?Output validation error: (?:Invalid structured content for tool \S+: )?(.*)/s;

/** How SDK 1.x and 2.x word their rejection of a result that is no `CallToolResult`. */
export const RESULT_MALFORMED = /^(?:MCP error -32602: )?Invalid tools\/call result: (.*)/s;

/** The text of a JSON-RPC error, or of an error result. Empty for a success. */
export const errorOf = ({ error, result }: Pick<Exchange, "error" | "result">): string =>
  error ?? (result?.value.isError ? String(valueAt(result.value, "/content/0/text") ?? "") : "");

/** Corrects a verdict by `failures`: the exchanges of its tool that did not succeed. */
export function asRecorded<V extends Verdict>(prepared: PreparedTool, verdict: V, failures?: Exchange[]): V;
export function asRecorded(
  { converter }: PreparedTool,
  verdict: Verdict,
  failures: Exchange[] = [],
): Verdict {
  // With a converter, the server is not the one that was recorded.
  if (converter.id !== "none") return verdict;
  return "returned" in verdict ? recordedResult(verdict, failures) : recordedCall(verdict, failures);
}

function recordedCall(verdict: CallResult, failures: readonly Exchange[]): CallResult {
  if (!verdict.received) return verdict;
  const errors = failures.filter(({ call }) => jsonEqual(call.value, verdict.sent)).map(errorOf);
  if (errors.length === 0) return verdict;
  const text = errors.find((error) => INPUT_REJECTED.test(error));
  if (text === undefined) {
    const end = errors[0] ? "the server answered this call with an error" : "this call did not succeed";
    return { ...verdict, message: `${verdict.message} In the log, ${end}.`, recordedError: errors[0] };
  }
  return {
    ...verdict,
    outcome: "rejected",
    message: "The server rejected this call, so the handler never ran.",
    rejection: { text, issues: [] },
    received: null,
    receivedValid: null,
    receivedIssues: [],
    changes: [],
    recordedError: text,
  };
}

/** An error that the server's SDK wrote is no result of the handler. */
function recordedResult(verdict: ResultVerdict, failures: readonly Exchange[]): ResultVerdict {
  const failure = failures.find(({ result }) => jsonEqual(result?.value, verdict.returned));
  if (!failure || verdict.outcome !== "delivered") return verdict;
  const thrown = errorOf(failure);
  const isOfCall = INPUT_REJECTED.test(thrown);
  if (!isOfCall && !OUTPUT_REJECTED.test(thrown)) return verdict;
  const message = isOfCall
    ? "The server rejected the call and sent this error, so the handler never ran."
    : "The server sent this error in place of the handler's result, which failed the output schema.";
  return { ...verdict, outcome: "blocked", stage: "server", message, thrown, recordedError: thrown };
}
