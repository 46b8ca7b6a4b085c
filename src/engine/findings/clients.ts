import { pythonServerOf } from "../catalog/python-server.ts";
import { TOOL_LOSSES } from "../causes/types.ts";
import { describeRange } from "../clients/history.ts";
import { type ClientId, descriptorOf, productOf } from "../clients/ids.ts";
import type { RoutedTool } from "../clients/routed-tool.ts";
import { callFirings } from "../clients/send.ts";
import type { Firing, ModelView } from "../clients/types.ts";
import { isWithin, valueIn } from "../json/pointer.ts";
import { type JsonObject, jsonEqual } from "../json/value.ts";
import { uniqueBy } from "../lists.ts";
import { changesBetween } from "../pipeline/changes.ts";
import type { CallResult } from "../pipeline/types.ts";
import { describeCall } from "../pipeline/wording.ts";
import { restsOnReports } from "../rules/evidence.ts";
import { severityOf } from "../rules/rule.ts";
import { callsAt } from "../samples/probes.ts";
import { isBasic } from "../schema/basic.ts";
import { createFinding } from "./create.ts";
import { acrossVersions, type NameFor } from "./older-versions.ts";
import { milder } from "./order.ts";
import { type ToolUnderTest, witnessed } from "./tool-under-test.ts";
import type { Finding, Severity } from "./types.ts";
import { exampleCallShrinker, type Symptom } from "./witness.ts";

interface ClientSymptom extends Symptom {
  firing: Firing;
}

function severityOfFiring({ harm, severity, rule }: Firing): Severity {
  return milder(severityOf({ harm, severity }), rule.severity);
}

/** Turns a firing (one match of a client's rule on a schema or a call) into a finding. */
export function firingFinding(
  tool: string,
  client: ClientId,
  firing: Firing,
  more: Partial<Finding> = {},
): Finding {
  const { rule, message, clause, stage, schema = "input", cause = rule.cause, keywords } = firing;
  const isPastWarning = rule.isPast && severityOfFiring(firing) !== "info";
  const finding = createFinding(rule, {
    tool,
    message,
    severity: severityOfFiring(firing),
    cause,
    harm: rule.isPast && severityOfFiring(firing) === "info" ? "none" : firing.harm,
    step: "client",
    client,
    stage,
    schema,
    certainty: rule.certainty,
    ...(keywords?.length ? { keywords } : {}),
    ...(isPastWarning && { versions: describeRange(productOf(client), rule.versions) }),
    ...more,
  });
  if (!more.message) finding.clause = clause;
  // A default check fails builds, so reports that nobody has confirmed are not enough for an error.
  const isUnconfirmed = descriptorOf(client).isDefault && restsOnReports(rule.evidence);
  return isUnconfirmed ? { ...finding, severity: milder(finding.severity, "warning") } : finding;
}

/** What each client does to a tool's published schema, and to calls that the server would take. */
export async function clientFindings(
  tested: ToolUnderTest,
  clients: readonly ClientId[],
): Promise<Finding[]> {
  if (!tested.prepared.hosted) return [];
  const findingsOf = async (client: ClientId, nameFor?: NameFor): Promise<Finding[]> => {
    const routed = (await tested.prepared.routedToolFor(client)) as RoutedTool;
    const { view } = routed;
    const triesCalls = tested.triesValues && !view.blockedBy;
    const fromCalls = triesCalls ? await callFindings(tested, routed, nameFor) : [];
    const isShown = ({ rule: { id }, pointer }: Firing): boolean =>
      fromCalls.some((found) => found.rule === id && isWithin(tested.toSource(pointer), found.pointer));
    const isCoveredByCalls = (firing: Firing): boolean =>
      triesCalls && (isShown(firing) || wasTried(tested, firing));
    const firings = view.firings.filter((firing) => firing.harm !== "none" && !isCoveredByCalls(firing));
    if (triesCalls) fromCalls.push(...(await mistakeFindings(tested, view)));
    return [...fromCalls, ...(await schemaFindings(tested, view, firings))];
  };
  return acrossVersions(tested.prepared, clients, findingsOf);
}

/** True if calls were tried for the argument that a client rule matched. Their results replace the prediction. */
function wasTried(tested: ToolUnderTest, { path, rule, example, mistake }: Firing): boolean {
  if (example !== undefined || mistake !== undefined) return true;
  if (!path || rule.isPast) return false;
  return callsAt(tested.positions.along(path)).some(
    (call) => valueIn(call, path) !== undefined && tested.isMeantToPass(call),
  );
}

async function schemaFindings(tested: ToolUnderTest, view: ModelView, firings: Firing[]): Promise<Finding[]> {
  const blocked = view.blockedBy && (await tested.run(tested.smallestCall, view.client));
  return uniqueBy(firings, ({ rule, harm, pointer }) => `${rule.id} ${harm} ${pointer}`).map((firing) => {
    // What the specification forbids is an error even without an example call.
    const maxSeverity = firing.stage === "spec" ? "error" : "warning";
    const isShown = blocked && TOOL_LOSSES.includes(firing.harm) && !firing.rule.isPast;
    return firingFinding(tested.tool.name, view.client, firing, {
      pointer: tested.toSource(firing.pointer),
      ...(isShown ? witnessed(blocked) : { severity: milder(severityOfFiring(firing), maxSeverity) }),
    });
  });
}

/** The predictions about a model's likely mistake, each with a call that makes it and that the client rejects. */
async function mistakeFindings(tested: ToolUnderTest, view: ModelView): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const firing of view.firings.filter(({ mistake }) => mistake !== undefined)) {
    const pointer = tested.toSource(firing.pointer);
    const call = tested.positions.near(pointer).callWith(firing.mistake);
    const result = call && (await tested.run(call, view.client));
    if (result && !result.sent)
      findings.push(firingFinding(tested.tool.name, view.client, firing, { pointer, ...witnessed(result) }));
  }
  return findings;
}

async function callFindings(
  tested: ToolUnderTest,
  routed: RoutedTool,
  nameFor?: NameFor,
): Promise<Finding[]> {
  const { view } = routed;
  const { client } = view;
  const shrinker = exampleCallShrinker(tested, client, (result) => harmfulSymptoms(tested, result));
  const tryCalls = async (calls: JsonObject[]): Promise<void> => {
    for (const call of calls) {
      for (const symptom of symptomsOf(callFirings(routed, call))) await shrinker.add(call, symptom);
    }
  };
  // Where a schema is basic, rules predict every broken call, so there is nothing to search for.
  if (!isBasic(tested.tool.inputSchema) || !isBasic(routed.steps[0]?.view.from.inputSchema ?? {}))
    await tryCalls(tested.probes);
  const predicted = view.firings.filter(({ harm, rule }) => harm === "call-broken" && !rule.isPast);
  for (const { rule, pointer, example } of predicted) {
    const position = tested.positions.near(tested.toSource(pointer));
    const isConfirmed = shrinker.confirmed.some(
      (found) => found.symptom.rule === rule.id && found.position.merged === position.merged,
    );
    if (isConfirmed) continue;
    await tryCalls(example === undefined ? callsAt(position) : position.callsWith([example]));
  }
  const findings = shrinker.confirmed.map(async ({ symptom: { firing }, position, result }) => {
    // A refinement that no sample passes rejects the call through any client, so the call is no example.
    const { rejection } = result;
    const isShown = !rejection || rejection.text !== (await tested.run(result.intended)).rejection?.text;
    return firingFinding(tested.tool.name, client, firing, {
      // A problem that breaks every call has no argument, but it still has a location in the schema.
      pointer: firing.path ? position.pointer : tested.toSource(firing.pointer),
      ...(isShown &&
        isOneStringified(result) && {
          message: describeCall(tested.prepared, { ...result, clientName: nameFor?.(firing.rule) }),
        }),
      ...(isShown && witnessed(result)),
      ...((!isShown || isOnlyCoerced(result)) && { severity: milder(severityOfFiring(firing), "warning") }),
    });
  });
  return Promise.all(findings);
}

/** True if values only arrive as other types, and the source schema takes those too. */
function isOnlyCoerced({ changes, receivedValid }: CallResult): boolean {
  return receivedValid === true && changes.every(({ kind }) => kind === "coerced" || kind === "defaulted");
}

/** True if the client only turned one argument into a string. The call's message then explains that best. */
function isOneStringified({ intended, sent, changes }: CallResult): boolean {
  const byClient = sent ? changesBetween(intended, sent) : [];
  return byClient.length === 1 && byClient[0]?.kind === "stringified" && changes.length <= 1;
}

function symptomsOf(firings: Firing[]): ClientSymptom[] {
  return firings
    .filter(({ harm }) => harm !== "none")
    .map((firing) => ({ rule: firing.rule.id, path: firing.path ?? [], firing }));
}

/** The symptoms that the client causes: not those that the server corrects, or would reject from any client. */
async function harmfulSymptoms(tested: ToolUnderTest, result: CallResult): Promise<ClientSymptom[]> {
  const symptoms: ClientSymptom[] = [];
  for (const symptom of symptomsOf(result.firings))
    if (!(await isReadBack(tested, result.intended, symptom.firing))) symptoms.push(symptom);
  if (symptoms.length === 0) return [];
  const direct =
    result.received && result.changes.length === 0 ? undefined : await tested.run(result.intended);
  // A server's own transform changes a call through any client.
  const changes =
    direct?.received && result.received ? changesBetween(direct.received, result.received) : result.changes;
  return symptoms.filter(({ firing, path }) => {
    const concerns = (other: { path: Symptom["path"] }): boolean =>
      path.length === 0 || other.path.length === 0 || other.path[0] === path[0];
    if (!result.received && direct?.rejection?.issues.some(concerns)) return false;
    const isRejection = !result.sent && firing === result.firings.at(-1);
    if (isRejection) return result.intendedValid === true;
    return firing.rule.severity !== "error" || !result.received || changes.some(concerns);
  });
}

/** True if a Python server reads the value back from the JSON text that an argument is, or may be, sent as. */
async function isReadBack(tested: ToolUnderTest, call: JsonObject, firing: Firing): Promise<boolean> {
  if (!firing.isText || !pythonServerOf(tested.tool)) return false;
  const name = String(firing.path?.[0]);
  const { received } = await tested.run({ ...call, [name]: JSON.stringify(call[name] ?? null) });
  return received !== null && jsonEqual(received[name], call[name]);
}
