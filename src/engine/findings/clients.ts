import type { Tool } from "../catalog/types.ts";
import type { Harm } from "../causes/types.ts";
import type { ClientId } from "../clients/ids.ts";
import type { RoutedTool } from "../clients/passage.ts";
import { callFirings } from "../clients/send.ts";
import type { Firing, ModelView } from "../clients/types.ts";
import { isWithin, valueAt } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import { changesBetween } from "../pipeline/changes.ts";
import type { CallResult } from "../pipeline/types.ts";
import { severityOf } from "../rules/rule.ts";
import { PositionIndex } from "../samples/position-index.ts";
import { pointerOf, valueIn } from "../samples/positions.ts";
import { callsAt } from "../samples/probes.ts";
import { isSchema } from "../schema/walk.ts";
import { createFinding } from "./create.ts";
import { milder } from "./order.ts";
import { type ToolUnderTest, witnessed } from "./tool-under-test.ts";
import type { Finding, Severity } from "./types.ts";
import { Prover, type Symptom } from "./witness.ts";

const BLOCKING: readonly Harm[] = ["tool-lost", "server-lost", "request-refused"];

type ToSource = (publishedPointer: string) => string;

interface ClientSymptom extends Symptom {
  firing: Firing;
}

function severityOfFiring({ harm, severity, rule }: Firing): Severity {
  return milder(severityOf({ harm, severity }), rule.severity);
}

/** A firing as a finding of its rule. */
export function firingFinding(
  tool: string,
  client: ClientId,
  firing: Firing,
  more: Partial<Finding> = {},
): Finding {
  const { rule, message, stage, schema = "input", cause = rule.cause, keywords } = firing;
  return createFinding(rule, {
    tool,
    message,
    severity: severityOfFiring(firing),
    cause,
    harm: rule.outdated ? "none" : firing.harm,
    step: "client",
    client,
    stage,
    schema,
    certainty: rule.certainty,
    ...(keywords && { keywords }),
    ...more,
  });
}

/** What each client does to a tool's published schema, and to calls that the server would take. */
export async function clientFindings(
  tested: ToolUnderTest,
  clients: readonly ClientId[],
): Promise<Finding[]> {
  const published = tested.prepared.hosted?.published;
  if (!published) return [];
  const toSource = pointerMapper(tested.positions, published);
  const findings: Finding[] = [];
  for (const client of clients) {
    const passage = (await tested.prepared.routedToolFor(client)) as RoutedTool;
    const { view } = passage;
    const triesCalls = tested.triesValues && !view.blockedBy;
    const ofCalls = triesCalls ? await callFindings(tested, passage, toSource) : [];
    const isSettled = (firing: Firing): boolean =>
      ofCalls.some(
        ({ rule, pointer }) => rule === firing.rule.id && isWithin(toSource(firing.pointer), pointer),
      ) ||
      (triesCalls && wasTried(tested, firing));
    const firings = view.firings.filter((firing) => firing.harm !== "none" && !isSettled(firing));
    findings.push(...ofCalls, ...(await schemaFindings(tested, view, firings, toSource)));
  }
  return findings;
}

/** A break predicted for one argument is tried with each of its branches, and then the calls have the last word. */
function wasTried(tested: ToolUnderTest, { path, rule }: Firing): boolean {
  if (!path || rule.outdated) return false;
  return callsAt(tested.positions.along(path)).some(
    (call) => valueIn(call, path) !== undefined && tested.isMeantToPass(call),
  );
}

/** From a pointer into the published schema to the source's subschema for the same place in a call. */
function pointerMapper(source: PositionIndex, { inputSchema }: Tool): ToSource {
  const published = new PositionIndex(inputSchema);
  return (pointer) => {
    // A converter numbers its definitions anew, so the same pointer there may be another subschema.
    const isKept = !/^\/(\$defs|definitions)\//.test(pointer) && isSchema(valueAt(source.schema, pointer));
    if (inputSchema === source.schema || isKept) return pointer;
    return pointerOf(source.along(published.near(pointer).path));
  };
}

async function schemaFindings(
  tested: ToolUnderTest,
  view: ModelView,
  firings: Firing[],
  toSource: ToSource,
): Promise<Finding[]> {
  const blocked = view.blockedBy && (await tested.run(tested.smallestCall, view.client));
  const findings = new Map<string, Finding>();
  for (const firing of firings) {
    const key = `${firing.rule.id} ${firing.harm} ${firing.pointer}`;
    if (findings.has(key)) continue;
    // What the specification forbids is an error even without an example call.
    const unproved = firing.stage === "spec" ? "error" : "warning";
    const proof = blocked && BLOCKING.includes(firing.harm) && !firing.rule.outdated;
    const finding = firingFinding(tested.tool.name, view.client, firing, {
      pointer: toSource(firing.pointer),
      ...(proof ? witnessed(blocked) : { severity: milder(severityOfFiring(firing), unproved) }),
    });
    findings.set(key, finding);
  }
  return [...findings.values()];
}

async function callFindings(
  tested: ToolUnderTest,
  passage: RoutedTool,
  toSource: ToSource,
): Promise<Finding[]> {
  const { view } = passage;
  const { client } = view;
  const prover = new Prover(tested, client, (result) => harmfulSymptoms(tested, result));
  const tryCalls = async (calls: JsonObject[]): Promise<void> => {
    for (const call of calls) {
      for (const symptom of symptomsOf(callFirings(passage, call))) await prover.prove(call, symptom);
    }
  };
  await tryCalls(tested.probes);
  const predicted = view.firings.filter(({ harm, rule }) => harm === "call-broken" && !rule.outdated);
  for (const { rule, pointer } of predicted) {
    const position = tested.positions.near(toSource(pointer));
    const isProved = prover.proofs.some(
      (proof) => proof.symptom.rule === rule.id && proof.position.merged === position.merged,
    );
    if (!isProved) await tryCalls(callsAt(position));
  }
  return prover.proofs.map(({ symptom: { firing }, position, result }) =>
    firingFinding(tested.tool.name, client, firing, {
      // A fault of the schema, which strikes any call, has a place though no argument is to blame.
      pointer: firing.path ? pointerOf(position) : toSource(firing.pointer),
      message: isOneStringified(result) ? result.message : firing.message,
      ...witnessed(result),
    }),
  );
}

/** For such a call the verdict says more than the firing: it tells whether the type was lost or never there. */
function isOneStringified({ intended, sent, changes }: CallResult): boolean {
  const byClient = sent ? changesBetween(intended, sent) : [];
  return byClient.length === 1 && byClient[0]?.kind === "stringified" && changes.length <= 1;
}

function symptomsOf(firings: Firing[]): ClientSymptom[] {
  return firings
    .filter(({ harm }) => harm !== "none")
    .map((firing) => ({ rule: firing.rule.id, path: firing.path ?? [], firing }));
}

/** Leaves out what the server mends, and what the server would reject through any client. */
async function harmfulSymptoms(tested: ToolUnderTest, result: CallResult): Promise<ClientSymptom[]> {
  const symptoms = symptomsOf(result.firings);
  if (symptoms.length === 0) return [];
  const direct =
    result.received && result.changes.length === 0 ? undefined : await tested.run(result.intended);
  // A server's own transform changes a call through any client.
  const changes =
    direct?.received && result.received ? changesBetween(direct.received, result.received) : result.changes;
  return symptoms.filter(({ firing, path }) => {
    const concerns = (other: { path: Symptom["path"] }): boolean =>
      path.length === 0 || other.path.length === 0 || other.path[0] === path[0];
    if (!result.received && direct?.refusal?.issues.some(concerns)) return false;
    const isRejection = !result.sent && firing === result.firings.at(-1);
    if (isRejection) return result.intendedValid === true;
    return firing.rule.severity !== "error" || !result.received || changes.some(concerns);
  });
}
