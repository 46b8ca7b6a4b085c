import { clientLabel } from "../clients/ids.ts";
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
import { isJavaScriptServer, runsZod } from "./exact.ts";
import type { ArgumentChange, CallResult, PreparedTool } from "./types.ts";

export function describeConversionFailure({ converter, failure }: PreparedTool): string {
  const what = failure?.failsList
    ? "The server lists no tools, so no client sees this one"
    : `\`${converter.id}\` cannot convert this tool, so no client sees it`;
  return `${what}. ${failure?.message ?? ""}`.trim();
}

export function describeBlocker({ tool, firing }: Blocker): string {
  return tool === null || firing.harm === "tool-lost"
    ? firing.message
    : `\`${tool}\` blocks every tool. Its problem: ${firing.message}`;
}

/** `clientName` replaces the client's label, such as by one with a range of versions. */
type Call = CallResult & { clientName?: string };

const clientOf = ({ client, clientName }: Call): string => clientName ?? clientLabel(client);

export function describeCall(prepared: PreparedTool, result: Call): string {
  const verdict = describeVerdict(prepared, result);
  if (!result.digits || !result.sent) return verdict;
  const isRounded = [...result.changes, ...changesOf(result, "intended", "sent")].some(
    ({ kind }) => kind === "rounded",
  );
  return isRounded
    ? `${verdict} Make it a string.`
    : `${verdict} JavaScript rounds most numbers beyond 2^53, so a string is safer.`;
}

function describeVerdict(prepared: PreparedTool, result: Call): string {
  const { sent, changes } = result;
  if (!sent) return result.firings.at(-1)?.message ?? `${clientOf(result)} does not send this call.`;
  const [byClient] = changesOf(result, "intended", "sent");
  if (result.outcome === "rejected") return describeRejection(prepared, result, byClient);
  const [change] = changes;
  if (!change) return describeDelivery(result, byClient);
  const cause = byClient
    ? describeClientChange(prepared, result, byClient)
    : describeServerChange(isJavaScriptServer(prepared.converter) ? "zod" : "pydantic", result, change);
  const others = changes.length - 1;
  return others > 0
    ? `${cause}. ${others} more ${others > 1 ? "arguments change" : "argument changes"} too.`
    : `${cause}.`;
}

function describeDelivery(result: Call, byClient: ArgumentChange | undefined): string {
  if (result.intendedValid === false) {
    return `The call arrives unchanged, but the source schema rejects it: ${firstIssue(result.intendedIssues)}.`;
  }
  if (result.intendedValid === null && !byClient) {
    return `The call arrives unchanged, but the source schema has no verdict, since ${firstIssue(result.intendedIssues)}.`;
  }
  if (byClient) {
    return `${clientOf(result)} sends ${nameOf(byClient)} as a string, and the server turns it back.`;
  }
  return "The handler receives exactly what the model wrote.";
}

function describeRejection(prepared: PreparedTool, result: Call, byClient?: ArgumentChange): string {
  // Without zod, only the published schema was tried. A real server may strip the argument and succeed.
  const ranZod = runsZod(prepared);
  const rejecter = ranZod ? "zod" : "the published schema";
  const subject = ranZod ? "zod" : "The published schema";
  if (result.intendedValid === false) {
    const also = prepared.converter.id === "none" ? "" : ", and so does the source schema";
    return `${subject} rejects this call${also}: ${firstIssue(result.intendedIssues)}.`;
  }
  if (byClient)
    return `${describeClientChange(prepared, result, byClient)}, and ${rejecter} rejects the call.`;
  const [issue] = result.rejection?.issues ?? [];
  const call = result.intendedValid ? "a valid call" : "this call";
  if (!issue || issue.path.length === 0) return `${subject} rejects ${call}.`;
  const given = valueAt(result.intended, joinPointer("", ...issue.path));
  if (given === undefined) return `${subject} rejects ${call} for leaving out ${nameOf(issue)}.`;
  return `${subject} rejects ${call}: it will not take this ${jsonTypeOf(given)} for ${nameOf(issue)}.`;
}

function describeClientChange(prepared: PreparedTool, result: Call, change: ArgumentChange): string {
  const client = clientOf(result);
  const name = nameOf(change);
  if (change.kind === "rounded") return `${client} ${describeRounding(result.digits?.intended, change)}`;
  if (change.kind === "stripped") return `${client} leaves ${name} out of the call`;
  if (change.kind !== "stringified")
    return `${client} ${describeNewValue(result.sent as JsonObject, change)}`;
  const key = String(change.path[0]);
  if (change.path.length > 1 || hasType(prepared.hosted?.published.inputSchema ?? {}, key)) {
    const written = valueAt(result.intended, joinPointer("", ...change.path)) ?? null;
    return `${client} sends the ${jsonTypeOf(written)} in ${name} as a string`;
  }
  const cause = hasType(prepared.tool.inputSchema, key) ? "lost its type" : "has no type";
  return `${name} ${cause}, so ${client} sends it as a string`;
}

function describeServerChange(server: string, result: Call, change: ArgumentChange): string {
  if (change.kind === "rounded") return `The server ${describeRounding(result.digits?.intended, change)}`;
  if (change.kind === "stripped") return `zod strips ${nameOf(change)}, so the handler never sees it`;
  if (change.kind === "defaulted") return `zod fills in a default for ${nameOf(change)}`;
  return `${server} ${describeNewValue(result.received as JsonObject, change)}`;
}

export function describeRounding(written: Digits | undefined, location: Pick<Issue, "path">): string {
  const literal = written?.[joinPointer("", ...location.path)] ?? "";
  return `runs on JavaScript, which rounds ${nameOf(location)} from ${shorten(literal)} to ${Number(literal)}`;
}

function describeNewValue(args: JsonObject, change: ArgumentChange): string {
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

function firstIssue([issue]: Issue[]): string {
  return issue ? describeIssue(issue) : "it gives no reason";
}
