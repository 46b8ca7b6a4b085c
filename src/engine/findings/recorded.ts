/** Findings on the calls and results that a log holds. Their `witness` is the recorded value. */

import type { Exchange, Recorded } from "../catalog/types.ts";
import { type ClientId, pin, productOf } from "../clients/ids.ts";
import { releasesOf } from "../clients/releases.ts";
import { SDK_2 } from "../clients/sdk/validators.ts";
import { sendCall } from "../clients/send.ts";
import { ARRIVED_AS_TEXT } from "../clients/steps/json-text.ts";
import type { Firing } from "../clients/types.ts";
import { rejectionPaths } from "../hosts/rejection-paths.ts";
import { joinPointer, valueAt } from "../json/pointer.ts";
import { getOwn, type JsonObject, jsonEqual, tryParseJson } from "../json/value.ts";
import { runCall } from "../pipeline/call.ts";
import { INPUT_REJECTED, OUTPUT_REJECTED } from "../pipeline/recorded.ts";
import { runResult } from "../pipeline/result.ts";
import type { PreparedTool } from "../pipeline/types.ts";
import { logOf } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import { rootPosition } from "../samples/positions.ts";
import { describeIssue } from "../schema/issue.ts";
import { propertiesOf } from "../schema/walk.ts";
import { code, sentence, shorten } from "../text.ts";
import { firingFinding } from "./clients.ts";
import { createFinding } from "./create.ts";
import { identityOf, isSameFinding } from "./identity.ts";
import { versionsForResults, withOlderVersions } from "./older-versions.ts";
import { redact } from "./redact.ts";
import type { Finding, LocatedFinding } from "./types.ts";

const invalidArgument = defineRule({
  id: "recorded/invalid-argument",
  cause: "recorded-argument",
  harm: "call-broken",
  title: "An argument reached the server in a form that its schema rejects",
  advice:
    "No simulated client explains this, so the model probably wrote it. Say in the argument's description what it takes, or accept this form too.",
  examples: { flags: { text: logOf({ value: 1 }) }, passes: { text: logOf({ value: "a" }) } },
});

const errorResult = (text: string): JsonObject => ({ isError: true, content: [{ type: "text", text }] });

const hiddenRule = defineRule({
  id: "recorded/hidden-rule",
  cause: "hidden-rule",
  harm: "model-misled",
  title: "The server rejected a call that its published schema allows",
  advice:
    "Publish the rule that the recorded error names, or state it in a description. In a zod server, `check --inside` finds its line.",
  examples: {
    flags: { text: logOf({ value: "a" }, errorResult("Invalid arguments for tool my_tool: value: No id")) },
    passes: { text: logOf({ value: "a" }, errorResult("No such note.")) },
  },
});

const resultReplaced = defineRule({
  id: "recorded/result-replaced",
  cause: "result-mismatch",
  harm: "result-refused",
  title: "The server's SDK sent an error in place of the handler's result",
  advice:
    "Make the handler return what the output schema says, or change that schema. The recorded error names the value.",
  examples: {
    flags: { text: logOf({}, errorResult("Output validation error: no `id`")) },
    passes: { text: logOf({}, errorResult("No such note.")) },
  },
});

const errorText = (result: JsonObject = {}): string =>
  result.isError ? String(valueAt(result, "/content/0/text")) : "";

function replacedFindings({ tool }: PreparedTool, result: JsonObject): Finding[] {
  if (!OUTPUT_REJECTED.test(errorText(result))) return [];
  const message =
    "The handler's result failed the output schema on the server, so every client got an error in its place.";
  return [createFinding(resultReplaced, { tool: tool.name, schema: "output", message, witness: result })];
}

/** The server's own rejection of a call that the reference validator lets through. */
function rejectedFindings(
  { tool, validate }: PreparedTool,
  { call, result, error }: Exchange,
): LocatedFinding[] {
  const [, reason] = INPUT_REJECTED.exec(error ?? errorText(result?.value)) ?? [];
  const verdict = reason && validate(call.value);
  if (!verdict || verdict.valid === false) return [];
  // The reference validator ignores `format`, which the model does see.
  const breaksFormat = SDK_2.failures(tool.inputSchema, call.value)?.some(
    ({ keyword }) => keyword === "format",
  );
  const rule = verdict.valid && !breaksFormat ? hiddenRule : invalidArgument;
  const properties = propertiesOf(tool.inputSchema);
  const named = rejectionPaths(reason).map((path) => path.replace(/[.[].*/, ""));
  const key = named.find((each) => Object.hasOwn(properties, each));
  const isEmpty = Object.keys(properties).length === 0;
  const said = isEmpty
    ? "The tool is published with no parameters, but the server rejected a call"
    : rule.title;
  const finding = createFinding(rule, {
    tool: tool.name,
    pointer: key ? joinPointer("", "properties", key) : "",
    severity: "warning",
    message: sentence(`${said}: ${shorten(reason.replace(/[`\s]+/g, " "), 200)}`),
    witness: call.value,
  });
  // Only the server could tell whether it rejects a redacted copy too.
  const recorded = { count: 1, redacted: null, redactedMessage: sentence(said) };
  return [{ ...finding, position: call.position, recorded }];
}

type Detector = (value: JsonObject) => Promise<Finding[]>;

/** Each problem once, with its first recorded value and the number of values that have it. */
export async function recordedFindings(
  prepared: PreparedTool,
  clients: readonly ClientId[],
  exchanges: readonly Exchange[],
): Promise<LocatedFinding[]> {
  const calls = exchanges.map(({ call }) => call);
  const findings = await findIn(prepared, calls, (args) => argumentFindings(prepared, clients, args));
  findings.push(...exchanges.flatMap((exchange) => rejectedFindings(prepared, exchange)));
  const results = exchanges.flatMap(({ result }) => result ?? []);
  findings.push(...(await findIn(prepared, results, async (result) => replacedFindings(prepared, result))));
  const ofResults = (client: ClientId): Promise<LocatedFinding[]> =>
    findIn(prepared, results, (result) => resultFindings(prepared, client, result));
  for (const client of results.length > 0 ? clients : []) {
    const newest = await ofResults(client);
    findings.push(...(await withOlderVersions(newest, versionsForResults(client), ofResults)));
  }
  return findings;
}

async function findIn(
  prepared: PreparedTool,
  values: Recorded[],
  detect: Detector,
): Promise<LocatedFinding[]> {
  const found = new Map<string, LocatedFinding>();
  // An index in a message changes when the items before it are removed.
  const messageKey = (finding: Finding): string => identityOf(finding) + finding.message.replace(/\d+/g, "");
  for (const { value, position } of values) {
    for (const finding of await detect(value)) {
      const known = found.get(identityOf(finding))?.recorded;
      if (known) {
        known.count++;
        continue;
      }
      const shows = async (smaller: unknown): Promise<boolean> =>
        (await detect(smaller as JsonObject)).some((each) => messageKey(each) === messageKey(finding));
      const copy = (await redact(value, shows, JSON.stringify(prepared.tool))) as JsonObject | undefined;
      // A message names keys, which may be private too.
      const same = copy && (await detect(copy)).find((each) => isSameFinding(each, finding));
      const redacted = same ? copy : null;
      const recorded = { count: 1, redacted, redactedMessage: same?.message ?? sentence(finding.title) };
      found.set(identityOf(finding), { ...finding, position, recorded });
    }
  }
  return [...found.values()];
}

async function resultFindings(
  prepared: PreparedTool,
  client: ClientId,
  result: JsonObject,
): Promise<Finding[]> {
  // The check of the schema already reports a tool that the client does not have.
  if ((await prepared.routedToolFor(client))?.view.blockedBy) return [];
  const { rejectedBy, lostBy, message, outcome } = await runResult(prepared, client, result);
  const firing = rejectedBy ?? lostBy;
  if (!firing) return [];
  const details = { pointer: firing.pointer, message, witness: result, outcome };
  return [firingFinding(prepared.tool.name, client, firing, details)];
}

async function argumentFindings(
  prepared: PreparedTool,
  clients: readonly ClientId[],
  args: JsonObject,
): Promise<Finding[]> {
  const { rejection, receivedIssues, outcome } = await runCall(prepared, "spec", args);
  const findings: Finding[] = [];
  for (const issue of rejection?.issues ?? receivedIssues) {
    const { pointer } = rootPosition(prepared.tool.inputSchema).inside(args, issue.path);
    if (findings.some((known) => known.pointer === pointer)) continue;
    const sender = await explainArgument(prepared, clients, args, String(issue.path[0]));
    const message = `A call reached the server in a form that its schema rejects: ${describeIssue(issue)}.`;
    const details = { tool: prepared.tool.name, pointer, message, witness: args, outcome };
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
