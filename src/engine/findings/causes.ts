import { CAUSES, type CauseId } from "../causes/index.ts";
import { HARMS, type Harm } from "../causes/types.ts";
import { CLIENT_LABELS, type ClientId } from "../clients/ids.ts";
import { isWithin } from "../json/pointer.ts";
import { code, count, joinWords } from "../text.ts";
import { compareFindings, compareHarm } from "./order.ts";
import type { Finding, Severity } from "./types.ts";

/** One thing to change, with the findings that it explains. Its numbers are indices into the list that was grouped. */
export interface Cause {
  id: CauseId;
  /** The worst of its findings, like `harm`. */
  severity: Severity;
  harm: Harm;
  title: string;
  /** The title, how far it reaches, and whom it hurts most. */
  message: string;
  advice: string;
  /** The routes that it hurts. Empty when no route is to blame, so that it holds for all. */
  clients: ClientId[];
  hurts: ClientImpact[];
  /** Set when nobody today is hurt and nothing needs to change, as with a fault of an older client. */
  isNegligible: boolean;
  findings: number[];
  /** The worst finding at each place that shares it, worst first. Notes count only where there is nothing else. */
  places: number[];
  /** The finding that tells it best, at the first of those places. */
  lead: number;
  /** A finding for each other rule that it trips, worst first. */
  effects: number[];
  /** The finding whose witness shows it. */
  proof: number | null;
}

/** The routes that a cause hurts in one way. None means all. */
export interface ClientImpact {
  harm: Harm;
  severity: Severity;
  clients: ClientId[];
}

type Indexed = Finding & { index: number };

/** Findings by what there is to change, worst first. */
export function groupCauses(findings: readonly Finding[]): Cause[] {
  const causeOf = attributor(findings);
  const groups = new Map<CauseId, Indexed[]>();
  for (const [index, finding] of findings.entries()) {
    const id = causeOf(finding);
    const group = groups.get(id) ?? [];
    groups.set(id, group);
    group.push({ ...finding, index });
  }
  const reach = ({ hurts: [worst] }: Cause): number => worst?.clients.length || Number.MAX_SAFE_INTEGER;
  return [...groups]
    .map(([id, group]) => describeCause(id, group.sort(compareFindings)))
    .sort((a, b) => compareHarm(a, b) || reach(b) - reach(a) || b.places.length - a.places.length);
}

const schemaKey = ({ tool, schema }: Finding): string => `${schema} ${tool}`;
const placeKey = (finding: Finding): string => `${schemaKey(finding)}\n${finding.pointer}`;

/** Files a finding under the cause at or above its place that explains it, where there is one. */
function attributor(findings: readonly Finding[]): (finding: Finding) => CauseId {
  const explaining = new Map<string, Finding[]>();
  for (const finding of findings) {
    if (!CAUSES[finding.cause].explains) continue;
    const others = explaining.get(schemaKey(finding)) ?? [];
    explaining.set(schemaKey(finding), others);
    others.push(finding);
  }
  const causeOf = (finding: Finding): CauseId => {
    const origin = explaining
      .get(schemaKey(finding))
      ?.find(
        ({ cause, pointer }) =>
          CAUSES[cause].explains?.includes(finding.cause) && isWithin(finding.pointer, pointer),
      );
    return origin ? causeOf(origin) : finding.cause;
  };
  return causeOf;
}

/** `group` is sorted, worst first. */
function describeCause(id: CauseId, group: Indexed[]): Cause {
  const worst = group[0] as Indexed;
  const telling = worst.severity === "info" ? group : group.filter(({ severity }) => severity !== "info");
  const near = telling.filter(
    (each) => schemaKey(each) === schemaKey(worst) && isWithin(worst.pointer, each.pointer),
  );
  // Where the cause has a finding of its own, its effects stand beneath that.
  const lead = worst.cause === id ? worst : (near.find(({ cause }) => cause === id) ?? worst);
  const effects = firstOfEach([...near, ...telling], ({ rule }) => rule)
    .filter(({ rule }) => rule !== lead.rule)
    .sort(compareFindings);
  const places = firstOfEach(telling, placeKey);
  const hurts = hurtsOf(telling);
  const { title, remedy } = CAUSES[id];
  const proof = telling.find(({ witness, severity }) => witness && severity === worst.severity);
  return {
    id,
    severity: worst.severity,
    harm: worst.harm,
    title,
    message: `${title}${extentOf(places)}${hurts[0] ? `: ${hurtInWords(hurts[0], hurts.length === 1)}` : ""}.`,
    advice: (!lead.hasZodAdvice && remedy) || ownAdvice(lead, telling),
    clients: [...new Set(telling.flatMap(({ client }) => client ?? []))],
    hurts,
    isNegligible: worst.severity === "info" && worst.harm === "none" && worst.step !== "source",
    findings: group.map(({ index }) => index).sort((a, b) => a - b),
    places: places.map(({ index }) => index),
    lead: lead.index,
    effects: effects.map(({ index }) => index),
    proof: proof?.index ?? null,
  };
}

function firstOfEach(findings: Indexed[], keyOf: (finding: Finding) => string): Indexed[] {
  const firsts = new Map<string, Indexed>();
  for (const finding of findings) if (!firsts.has(keyOf(finding))) firsts.set(keyOf(finding), finding);
  return [...firsts.values()];
}

/** A route's advice may contradict another's, so only that of our own rules is joined. */
function ownAdvice(lead: Indexed, telling: Indexed[]): string {
  if (lead.client || lead.hasZodAdvice) return lead.advice;
  const alike = telling.filter(({ cause, client }) => cause === lead.cause && !client);
  return [...new Set([lead, ...alike].map(({ advice }) => advice))].slice(0, 3).join(" ");
}

/** Each route once, under the worst that it suffers. */
function hurtsOf(sorted: Indexed[]): ClientImpact[] {
  const hurts: ClientImpact[] = [];
  const harmful = sorted.filter(({ harm }) => harm !== "none");
  for (const { harm, severity, client } of firstOfEach(harmful, (finding) => String(finding.client))) {
    if (!client) {
      // What holds for every route leaves nothing milder to say, and adds nothing to a route's worse fate.
      if (hurts.length === 0 || severity === "error") return [...hurts, { harm, severity, clients: [] }];
      continue;
    }
    const last = hurts.at(-1);
    if (last?.harm === harm && last.severity === severity) last.clients.push(client);
    else hurts.push({ harm, severity, clients: [client] });
  }
  return hurts;
}

function extentOf(places: Finding[]): string {
  const tools = new Set(places.map(({ tool }) => tool).filter(Boolean));
  const [tool] = tools;
  if (tool === undefined) return "";
  return `, in ${tools.size > 1 ? count(tools.size, "tool") : code(tool)}`;
}

/** Below an error, a break is only a risk. */
export function harmInWords({ harm, severity }: Pick<ClientImpact, "harm" | "severity">): string {
  return severity === "error" ? HARMS[harm].certain : HARMS[harm].possible;
}

const MOST_NAMED = 4;

/** "Codex and Cursor", cut short after a few. */
export function clientsInWords(clients: readonly ClientId[], most = MOST_NAMED): string {
  const labels: string[] = clients.map((client) => CLIENT_LABELS[client]);
  if (labels.length > most) labels.splice(most - 1, labels.length, `${labels.length - most + 1} more`);
  return joinWords(labels);
}

function hurtInWords(hurt: ClientImpact, isAlone = false): string {
  const only = isAlone && hurt.clients.length === 1 ? "only " : "";
  if (hurt.clients.length > 0) return `${harmInWords(hurt)} ${only}in ${clientsInWords(hurt.clients)}`;
  // Only an error has a witness that shows it whatever the client.
  return hurt.severity === "error" ? `${harmInWords(hurt)} in every client` : harmInWords(hurt);
}

/** The hurts that a cause's message leaves out, in a sentence. Empty where there are none. */
export function lesserHurts({ hurts }: Cause): string {
  const clauses = hurts.slice(1).map((hurt) => hurtInWords(hurt));
  return clauses.length > 0 ? `Besides: ${clauses.join("; ")}.` : "";
}
