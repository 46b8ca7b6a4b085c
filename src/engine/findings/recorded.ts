/** Findings on the calls and results that a log holds. Their `witness` is the recorded value. */

import type { Exchange, Recorded } from "../catalog/types.ts";
import { type ClientId, pin, productOf } from "../clients/ids.ts";
import { releasesOf } from "../clients/releases.ts";
import { sendCall } from "../clients/send.ts";
import { AS_TEXT_BLOCK } from "../clients/steps/answer.ts";
import { ARRIVED_AS_TEXT } from "../clients/steps/json-text.ts";
import type { Firing } from "../clients/types.ts";
import type { Path } from "../json/pointer.ts";
import { getOwn, type Json, type JsonObject, jsonEqual, tryParseJson } from "../json/value.ts";
import { runCall } from "../pipeline/call.ts";
import { mismatchAdvice } from "../pipeline/mismatch-advice.ts";
import { checkOutput, runResult } from "../pipeline/result.ts";
import type { PreparedTool } from "../pipeline/types.ts";
import { logOf } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import { describeIssue, memberPath } from "../schema/issue.ts";
import { code, sentence } from "../text.ts";
import { firingFinding } from "./clients.ts";
import { createFinding } from "./create.ts";
import { identityOf, isSameFinding } from "./identity.ts";
import { versionsForResults, withOlderVersions } from "./older-versions.ts";
import {
  invalidArgument,
  malformedFindings,
  rejectedFindings,
  replacedFindings,
  unansweredFindings,
} from "./recorded-errors.ts";
import { locateIssues, textOf } from "./recorded-locations.ts";
import { redact } from "./redact.ts";
import { stoppedReport } from "./stopped.ts";
import type { Finding, LocatedFinding } from "./types.ts";

type Detector = (value: JsonObject) => Promise<Finding[]>;

/** A value whose keys are data can have any number of problems, and each takes a search for its redacted copy. */
const MAX_PROBLEMS = 50;
const TOO_MANY = `not checked: the rest of this tool's recorded problems, because it has more than ${MAX_PROBLEMS}`;

/** Each problem once, with its first recorded value and the number of values that have it. */
export async function recordedFindings(
  prepared: PreparedTool,
  clients: readonly ClientId[],
  exchanges: readonly Exchange[],
): Promise<LocatedFinding[]> {
  const calls = exchanges.map(({ call }) => call);
  const findings = await findIn(prepared, calls, (args) => argumentFindings(prepared, clients, args));
  for (const detect of [rejectedFindings, malformedFindings, unansweredFindings])
    for (const exchange of exchanges) findings.push(...detect(prepared, exchange));
  const results = exchanges.flatMap(({ result }) => result ?? []);
  findings.push(...results.flatMap((result) => replacedFindings(prepared, result)));
  const copies = new Map<string, JsonObject | undefined>();
  const ofResults = (client: ClientId): Promise<LocatedFinding[]> =>
    findIn(prepared, results, (result) => resultFindings(prepared, client, result), copies);
  for (const client of results.length > 0 ? clients : []) {
    const newest = await ofResults(client);
    findings.push(...(await withOlderVersions(newest, versionsForResults(client), ofResults)));
  }
  return findings;
}

/** `copies` has the redacted copies so far. Most clients share a problem, and then the search for its copy. */
async function findIn(
  prepared: PreparedTool,
  values: Recorded[],
  detect: Detector,
  copies = new Map<string, JsonObject | undefined>(),
): Promise<LocatedFinding[]> {
  const found = new Map<string, LocatedFinding>();
  let hasMore = false;
  // An index in a message changes when the items before it are removed.
  const messageKey = (finding: Finding): string => identityOf(finding) + finding.message.replace(/\d+/g, "");
  for (const { value, position } of values) {
    for (const finding of await detect(value)) {
      const known = found.get(identityOf(finding))?.recorded;
      if (known) known.count++;
      else hasMore = found.size === MAX_PROBLEMS;
      if (known || hasMore) continue;
      const wanted = messageKey(finding);
      // A copy keeps the required keys, or a client would name those first.
      const lacked = finding.schema === "output" && missingKeys(prepared, value);
      const shows = async (smaller: Json): Promise<boolean> =>
        (!lacked || missingKeys(prepared, smaller as JsonObject).every((key) => lacked.includes(key))) &&
        (await detect(smaller as JsonObject)).some(
          (each) => each.pointer === finding.pointer && messageKey(each) === wanted,
        );
      const problem = `${position.line} ${finding.cause} ${finding.pointer}`;
      let copy = copies.get(problem);
      if (copy ? !(await shows(copy)) : !copies.has(problem))
        copy = (await redact(value, shows, textOf(prepared.tool))) as JsonObject | undefined;
      copies.set(problem, copy);
      // A message names keys, which may be private too.
      const same = copy && (await detect(copy)).find((each) => isSameFinding(each, finding));
      const redacted = copy && same ? copy : null;
      const recorded = { count: 1, redacted, redactedMessage: same?.message ?? sentence(finding.title) };
      found.set(identityOf(finding), { ...finding, position, recorded });
    }
  }
  const advice = "Fix the problems that are shown, and check again.";
  const unchecked = hasMore ? stoppedReport(prepared.tool.name, TOO_MANY, { advice }).findings : [];
  return [...found.values(), ...unchecked];
}

function missingKeys(prepared: PreparedTool, result: JsonObject): Path {
  const { issues } = checkOutput(prepared, result);
  return issues.flatMap((issue) => memberPath(issue).slice(issue.path.length));
}

const answerOutside = defineRule({
  id: "recorded/answer-outside",
  cause: "stray-answer",
  harm: "answer-lost",
  title: "A result has its answer in members that MCP does not have",
  advice: AS_TEXT_BLOCK,
  examples: {
    flags: { text: logOf({}, { content: [], id: 7 }) },
    passes: { text: logOf({}, { content: [], _meta: { id: 7 } }) },
  },
});

async function resultFindings(
  prepared: PreparedTool,
  client: ClientId,
  result: JsonObject,
): Promise<Finding[]> {
  // The check of the schema already reports a tool that the client does not have.
  if ((await prepared.routedToolFor(client))?.view.blockedBy) return [];
  const { rejectedBy, lostBy, message, outcome, certainty, advice } = await runResult(
    prepared,
    client,
    result,
  );
  const firing = rejectedBy ?? lostBy;
  const { tool } = prepared;
  const shown = { message, witness: result, outcome, certainty };
  if (!firing)
    return outcome === "altered" && advice
      ? [createFinding(answerOutside, { ...shown, advice, tool: tool.name, client, schema: "output" })]
      : [];
  const finding = firingFinding(tool.name, client, firing, shown);
  if (!firing.mismatches) return [{ ...finding, pointer: firing.pointer }];
  return locateIssues(tool, tool.outputSchema ?? {}, firing.mismatches, result.structuredContent).map(
    ({ pointer, message, keyword }) => ({
      ...finding,
      pointer,
      message,
      advice: mismatchAdvice(keyword) ?? finding.advice,
    }),
  );
}

async function argumentFindings(
  prepared: PreparedTool,
  clients: readonly ClientId[],
  args: JsonObject,
): Promise<Finding[]> {
  const { rejection, receivedIssues, outcome } = await runCall(prepared, "spec", args);
  const findings: Finding[] = [];
  const { tool } = prepared;
  const issues = locateIssues(tool, tool.inputSchema, rejection?.issues ?? receivedIssues, args);
  // One more than the limit shows that it is passed.
  for (const issue of issues.slice(0, MAX_PROBLEMS + 1)) {
    const sender = await explainArgument(prepared, clients, args, String(issue.path[0]));
    const message = `A call reached the server in a form that its schema rejects: ${describeIssue(issue)}.`;
    const details = { tool: tool.name, pointer: issue.pointer, message, witness: args, outcome };
    const explained = sender && {
      message: `${message} That fits ${code(sender.firing.rule.id)}: ${sender.firing.message}`,
      advice: `Follow the advice for ${code(sender.firing.rule.id)} at this location, in a check with \`--client ${sender.client}\`.`,
      evidence: sender.firing.rule.evidence ?? [],
    };
    // Models write invalid calls now and then, and correct them.
    findings.push(createFinding(invalidArgument, { ...details, ...(explained ?? { severity: "warning" }) }));
  }
  return findings;
}

/** A client, in any version, that turns a valid value of this argument into the recorded one. */
async function explainArgument(
  prepared: PreparedTool,
  clients: readonly ClientId[],
  args: JsonObject,
  name: string,
): Promise<{ client: ClientId; firing: Firing } | undefined> {
  const value = getOwn(args, name);
  const meant = typeof value === "string" ? tryParseJson(value) : JSON.stringify(value);
  if (meant === undefined) return undefined;
  const intended = { ...args, [name]: meant };
  if (prepared.validate(intended).issues.some(({ path }) => path[0] === name)) return undefined;
  const older = clients.flatMap((id) => releasesOf(productOf(id)).map((release) => pin(id, release)));
  for (const client of [...clients, ...older.reverse()]) {
    const routed = await prepared.routedToolFor(client);
    const { sent, firings = [] } = routed ? sendCall(routed, intended) : {};
    const firing = firings.find(({ path }) => path?.[0] === name);
    if (sent && firing && jsonEqual(sent[name], value)) return { client, firing };
    // A rule that rests on reports only predicts the text, and does not change a call.
    const ofText = routed?.steps
      .flatMap(({ stage }) => stage.rules)
      .filter(({ errors }) => errors === ARRIVED_AS_TEXT);
    const predicted = routed?.view.firings.find(
      ({ rule, path }) => path?.[0] === name && ofText?.some(({ id }) => id === rule.id),
    );
    if (predicted && typeof value === "string") return { client, firing: predicted };
  }
  return undefined;
}
