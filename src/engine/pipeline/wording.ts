import { CLIENT_LABELS } from "../clients/ids.ts";
import type { Blocker } from "../clients/types.ts";
import type { Digits } from "../json/digits.ts";
import { formatPath, joinPointer, valueAt } from "../json/pointer.ts";
import { getOwn, type Json, type JsonObject, jsonTypeOf } from "../json/value.ts";
import { describeIssue, type Issue } from "../schema/issue.ts";
import { refsOf } from "../schema/refs.ts";
import { derivedTypes, describeType } from "../schema/types.ts";
import { propertiesOf } from "../schema/walk.ts";
import { shorten } from "../text.ts";
import { changesOf } from "./changes.ts";
import type { ArgumentChange, CallResult, PreparedTool } from "./types.ts";

export function wordFailure({ converter, failure }: PreparedTool): string {
  return `\`${converter.id}\` cannot convert this tool, so no client sees it. ${failure?.message ?? ""}`.trim();
}

export function wordBlocker({ tool, firing }: Blocker): string {
  return tool === null || firing.harm === "tool-lost"
    ? firing.message
    : `\`${tool}\` takes this tool down with it. ${firing.message}`;
}

/** The verdict on a call that the model could make. */
export function wordCall(prepared: PreparedTool, result: CallResult): string {
  const verdict = wordVerdict(prepared, result);
  if (!result.digits || !result.sent) return verdict;
  const isRounded = [...result.changes, ...changesOf(result, "intended", "sent")].some(
    ({ kind }) => kind === "rounded",
  );
  return isRounded
    ? `${verdict} Make it a string.`
    : `${verdict} JavaScript rounds most numbers beyond 2^53, so a string is safer.`;
}

function wordVerdict(prepared: PreparedTool, result: CallResult): string {
  const { sent, changes } = result;
  if (!sent) {
    const refusal = result.firings.at(-1);
    return refusal?.message ?? `${CLIENT_LABELS[result.client]} does not send this call.`;
  }
  const [byClient] = changesOf(result, "intended", "sent");
  if (result.outcome === "rejected") return wordRejection(prepared, result, byClient);
  const [change] = changes;
  if (!change) return wordDelivery(result, byClient);
  const cause = byClient ? wordClientChange(prepared, result, byClient) : wordServerChange(result, change);
  const others = changes.length - 1;
  return others > 0
    ? `${cause}. ${others} more ${others > 1 ? "arguments change" : "argument changes"} too.`
    : `${cause}.`;
}

function wordDelivery(result: CallResult, byClient: ArgumentChange | undefined): string {
  if (result.intendedValid === false) {
    return `The call arrives unchanged, but the source schema rejects it: ${first(result.intendedIssues)}.`;
  }
  if (result.intendedValid === null && !byClient) {
    return `The call arrives unchanged, but the source schema has no verdict, since ${first(result.intendedIssues)}.`;
  }
  if (byClient) {
    return `${CLIENT_LABELS[result.client]} sends ${nameOf(byClient)} as a string, and the server turns it back.`;
  }
  return "The handler receives exactly what the model wrote.";
}

function wordRejection(prepared: PreparedTool, result: CallResult, byClient?: ArgumentChange): string {
  const judge = prepared.converter.id === "none" ? "the server" : "zod";
  const Judge = judge === "zod" ? judge : "The server";
  if (result.intendedValid === false) {
    return `${Judge} rejects this call, and so does the source schema: ${first(result.intendedIssues)}.`;
  }
  if (byClient) return `${wordClientChange(prepared, result, byClient)}, and ${judge} rejects the call.`;
  const [issue] = result.refusal?.issues ?? [];
  const call = result.intendedValid ? "a valid call" : "this call";
  if (!issue || issue.path.length === 0) return `${Judge} rejects ${call}.`;
  const given = valueAt(result.intended, joinPointer("", ...issue.path));
  if (given === undefined) return `${Judge} rejects ${call} for leaving out ${nameOf(issue)}.`;
  return `${Judge} rejects ${call}: it will not take this ${jsonTypeOf(given)} for ${nameOf(issue)}.`;
}

function wordClientChange(prepared: PreparedTool, result: CallResult, change: ArgumentChange): string {
  const client = CLIENT_LABELS[result.client];
  const name = nameOf(change);
  if (change.kind === "rounded") return `${client} ${wordRounding(result.digits?.intended, change)}`;
  if (change.kind === "stripped") return `${client} leaves ${name} out of the call`;
  if (change.kind !== "stringified") return `${client} ${wordNewValue(result.sent as JsonObject, change)}`;
  const key = String(change.path[0]);
  if (change.path.length > 1 || hasType(prepared.hosted?.published.inputSchema ?? {}, key)) {
    return `${client} sends ${name} as a string`;
  }
  const cause = hasType(prepared.tool.inputSchema, key) ? "lost its type" : "has no type";
  return `${name} ${cause}, so ${client} sends it as a string`;
}

function wordServerChange(result: CallResult, change: ArgumentChange): string {
  if (change.kind === "rounded") return `The server ${wordRounding(result.digits?.intended, change)}`;
  if (change.kind === "stripped") return `zod strips ${nameOf(change)}, so the handler never sees it`;
  if (change.kind === "defaulted") return `zod fills in a default for ${nameOf(change)}`;
  return `zod ${wordNewValue(result.received as JsonObject, change)}`;
}

export function wordRounding(written: Digits | undefined, place: Pick<Issue, "path">): string {
  const literal = written?.[joinPointer("", ...place.path)] ?? "";
  return `runs on JavaScript, which rounds ${nameOf(place)} from ${shorten(literal)} to ${Number(literal)}`;
}

function wordNewValue(args: JsonObject, change: ArgumentChange): string {
  if (change.kind === "defaulted") return `adds ${nameOf(change)} to the call`;
  if (change.kind === "changed") return `changes the value of ${nameOf(change)}`;
  const value = valueAt(args, joinPointer("", ...change.path)) as Json;
  return `turns ${nameOf(change)} into ${describeType(jsonTypeOf(value))}`;
}

function hasType(root: JsonObject, key: string): boolean {
  return derivedTypes(getOwn(propertiesOf(root), key), refsOf(root)) !== undefined;
}

function nameOf({ path }: Pick<Issue, "path">): string {
  return path.length > 0 ? `\`${formatPath(path)}\`` : "the arguments";
}

function first([issue]: Issue[]): string {
  return issue ? describeIssue(issue) : "it gives no reason";
}
