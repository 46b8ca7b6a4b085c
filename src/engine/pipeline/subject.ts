import { memoize } from "../cache/memoize.ts";
import { nearestSubschema } from "../clients/published.ts";
import type { Blocker, Firing } from "../clients/types.ts";
import type { Path } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import { stepsInto } from "../samples/value-path.ts";
import { Merger } from "../schema/merge/merger.ts";
import { changesOf } from "./changes.ts";
import { runsZod } from "./exact.ts";
import type { CallResult, PreparedTool, ResultVerdict } from "./types.ts";

/** What the message of a call or a result is about. */
interface Subject {
  /** The client's rule that caused the outcome. Null if no client rule did. */
  firing: Firing | null;
  /** A JSON Pointer into the source schema. Empty for the whole tool, or if the message names no location. */
  pointer: string;
  /** True if the server's side ran in real zod and a real SDK, and was not predicted from its schema. */
  isServerReal: boolean;
}

export type WithSubject = (CallResult | ResultVerdict) & { subject: Subject };

/** `blocker` is the one that was passed to `runCall` or `runResult`. */
export function withSubject(
  prepared: PreparedTool,
  verdict: CallResult | ResultVerdict,
  blocker?: Blocker,
): WithSubject {
  const { tool, hosted, failure } = prepared;
  const isResult = "returned" in verdict;
  const path = isResult ? undefined : namedPath(verdict);
  const firing = isResult ? (verdict.rejectedBy ?? verdict.lostBy) : namedFiring(verdict, path);
  const isOfOtherTool = blocker?.firing === firing && blocker.tool !== tool.name;
  const schema = (firing?.schema === "output" && tool.outputSchema) || tool.inputSchema;
  let pointer = failure?.pointer ?? "";
  if (path && !isResult) pointer = pointerAt(schema, verdict.intended, path);
  else if (firing && !isOfOtherTool) pointer = nearestSubschema(schema, firing.pointer);
  // A server that lists its tools by itself is not assumed to validate its results.
  const isServerReal = runsZod(prepared) && !(isResult && hosted?.inside?.isAssumed);
  return { ...verdict, subject: { firing, pointer, isServerReal } };
}

/** The argument that `describeCall` names. */
function namedPath(result: CallResult): Path | undefined {
  const { sent, firings, rejection, intendedValid, intendedIssues, changes } = result;
  if (!sent) return firings.at(-1)?.path;
  if (intendedValid === false && changes.length === 0) return intendedIssues[0]?.path;
  const [byClient] = changesOf(result, "intended", "sent");
  return (byClient ?? rejection?.issues[0] ?? changes[0] ?? intendedIssues[0])?.path;
}

function namedFiring({ sent, firings, changes, intendedValid }: CallResult, path?: Path): Firing | null {
  if (!sent) return firings.at(-1) ?? null;
  if (!path || (intendedValid === false && changes.length === 0)) return null;
  return firings.find((firing) => (firing.path?.[0] ?? path[0]) === path[0]) ?? null;
}

const rootOf = memoize((schema: JsonObject) => new Merger(schema).root);

function pointerAt(schema: JsonObject, call: JsonObject, path: Path): string {
  const last = stepsInto(rootOf(schema), call, path).at(-1);
  return (last?.variant.child(last.key) ?? rootOf(schema)).pointer;
}
