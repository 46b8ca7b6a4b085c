import type { Tool } from "../catalog/types.ts";
import type { Harm } from "../causes/types.ts";
import type { ClientId } from "../clients/ids.ts";
import type { RoutedTool } from "../clients/passage.ts";
import { callFirings } from "../clients/send.ts";
import type { Firing, Impact, ModelView } from "../clients/types.ts";
import { isWithin, valueAt } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import { changesBetween } from "../pipeline/changes.ts";
import type { CallResult } from "../pipeline/types.ts";
import { PositionIndex } from "../samples/position-index.ts";
import { pointerOf, valueIn } from "../samples/positions.ts";
import { callsAt } from "../samples/probes.ts";
import { isSchema } from "../schema/walk.ts";
import { milder } from "./order.ts";
import { blankFinding } from "./rules.ts";
import { type ToolUnderTest, witnessed } from "./tool-under-test.ts";
import type { Finding, Severity } from "./types.ts";
import { Prover, type Symptom } from "./witness.ts";

const BY_IMPACT: Record<Impact, Severity> = {
  breaking: "error",
  risky: "warning",
  misleading: "warning",
  lossy: "info",
  routine: "info",
};
const BY_STANDING = { firm: "error", disputed: "warning", outdated: "info" } as const;

const BLOCKING: readonly Firing["effect"][] = ["tool-dropped", "server-dropped", "request-refused"];

type ToSource = (publishedPointer: string) => string;

interface ClientSymptom extends Symptom {
  firing: Firing;
}

function severityOf({ impact, rule }: Firing): Severity {
  return milder(BY_IMPACT[impact], BY_STANDING[rule.standing]);
}

const BY_EFFECT: Record<Firing["effect"], Harm> = {
  "server-dropped": "server-lost",
  "request-refused": "request-refused",
  "tool-dropped": "tool-lost",
  "argument-changed": "call-broken",
  "call-refused": "call-broken",
  "result-refused": "result-refused",
  forbidden: "tool-lost",
  "schema-rewritten": "model-misled",
  "tool-renamed": "none",
};

function harmOf({ effect, impact, rule }: Firing): Harm {
  if (impact === "routine" || rule.standing === "outdated") return "none";
  return impact === "lossy" ? "model-told-less" : BY_EFFECT[effect];
}

/** A firing under its rule's own id, advice and evidence. */
export function firingFinding(
  tool: string,
  client: ClientId,
  firing: Firing,
  more: Partial<Finding> = {},
): Finding {
  const { id, title, advice, certainty, evidence } = firing.rule;
  const cause = firing.cause ?? firing.rule.cause;
  const rule = { severity: severityOf(firing), cause, harm: harmOf(firing), title, advice };
  return blankFinding(id, rule, {
    tool,
    message: firing.message,
    step: "client",
    client,
    stage: firing.stage,
    schema: firing.schema ?? "input",
    certainty,
    evidence,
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
    const firings = view.firings.filter((firing) => firing.impact !== "routine" && !isSettled(firing));
    findings.push(...ofCalls, ...(await schemaFindings(tested, view, firings, toSource)));
  }
  return findings;
}

/** A break predicted for one argument is tried with each of its branches, and then the calls have the last word. */
function wasTried(tested: ToolUnderTest, { path, rule }: Firing): boolean {
  if (!path || rule.standing === "outdated") return false;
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
    const key = `${firing.rule.id} ${firing.impact} ${firing.pointer}`;
    if (findings.has(key)) continue;
    const unproved = firing.effect === "forbidden" ? "error" : "warning";
    const proof = blocked && BLOCKING.includes(firing.effect) && firing.rule.standing !== "outdated";
    const finding = firingFinding(tested.tool.name, view.client, firing, {
      pointer: toSource(firing.pointer),
      ...(proof ? witnessed(blocked) : { severity: milder(severityOf(firing), unproved) }),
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
  const predicted = view.firings.filter(
    ({ effect, rule }) =>
      (effect === "argument-changed" || effect === "call-refused") && rule.standing !== "outdated",
  );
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
    .filter(({ impact }) => impact !== "routine")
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
    if (firing.effect === "call-refused") return result.intendedValid === true;
    return firing.rule.standing !== "firm" || !result.received || changes.some(concerns);
  });
}
