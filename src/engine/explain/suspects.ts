import type { Tool } from "../catalog/types.ts";
import { CAUSES } from "../causes/index.ts";
import type { Harm } from "../causes/types.ts";
import { hasType } from "../clients/keywords.ts";
import type { Finding } from "../findings/types.ts";
import { joinPointer, valueAt } from "../json/pointer.ts";
import { isObject, type Json } from "../json/value.ts";
import { FIT, MATCH, placeFit } from "./fit.ts";
import { LONGEST_AFFIX } from "./long-names.ts";
import type { Complaint, Objection, Suspect } from "./types.ts";

/** What shows that a schema has a cause. The other harms come of one client's guesses about sound schemas. */
const TELLING: readonly Harm[] = ["server-lost", "request-refused", "tool-lost", "model-misled"];

/** The findings that a complaint can be about. Without `tool`, they are those of the whole catalog. */
export function suspectsAmong(findings: readonly Finding[], complaint: Complaint, tool?: Tool): Suspect[] {
  const { objections, places, tools } = complaint;
  return findings.flatMap((finding): Suspect[] => {
    if (finding.tool !== "" && tools.length > 0 && !tools.includes(finding.tool)) return [];
    if (finding.cause === "tool-name" && !mayBeRejectedName(finding.tool, complaint)) return [];
    const schema = tool?.[`${finding.schema}Schema`];
    const node = schema && valueAt(schema, finding.pointer);
    const { fit, mention } = placeFit(places, schema, finding.pointer);
    if (fit === FIT.none) return [];
    const suspect = (match: number): Suspect[] => [{ finding, fit, mention, match }];

    const fitting = objections.filter((objection) => holds(node, objection));
    if (fitting.some(({ by }) => by?.rule.id === finding.rule)) return suspect(MATCH.carried);
    // What an older version rejected counts where the message names its place.
    const isOnce = fit > FIT.unsaid && finding.harm === "none";
    if (finding.step === "client" && !TELLING.includes(finding.harm) && !isOnce) return [];
    // That one client misreads a schema does not show that the stage which sent the message rejects it.
    const isBeside =
      finding.harm === "model-misled" && fitting.some(({ cause, by }) => cause === finding.cause && by);
    if (isBeside) return [];
    // Another rule's message says enough of a finding only where it names its place.
    if (fitting.some(({ cause, by }) => cause === finding.cause && (!by || fit > FIT.unsaid)))
      return suspect(MATCH.alike);
    // A sound reference or pattern is blamed only where the message points at it.
    const isPointedAt = ({ value }: Objection): boolean =>
      finding.cause === "tuple" || finding.cause === "root-union" || value !== undefined || fit > FIT.unsaid;
    const isRelatedCause = fitting.some(
      (each) => CAUSES[each.cause].related?.includes(finding.cause) && isPointedAt(each),
    );
    return isRelatedCause ? suspect(MATCH.kindred) : [];
  });
}

/** A name that is too long is not behind a message about characters, nor the other way round. */
function mayBeRejectedName(name: string, { name: lengths, spellsName }: Complaint): boolean {
  const isLong =
    lengths && name.length + LONGEST_AFFIX > lengths.limit && name.length <= (lengths.length ?? Infinity);
  const isMisspelled = !/^[a-z_][\w-]*$/i.test(name);
  return isLong || (spellsName && isMisspelled) || (!lengths && !spellsName);
}

/** Whether a subschema has what an objection says of it. */
export function holds(node: Json | undefined, { cause, keyword, type, value }: Objection): boolean {
  if (node === undefined) return true;
  if (keyword !== undefined && !(isObject(node) && Object.hasOwn(node, keyword))) return false;
  if (type !== undefined && !hasType(node, type.toLowerCase())) return false;
  if (cause === "undeclared-required" && value !== undefined && declares(node, value)) return false;
  return value === undefined || withoutEscapes(JSON.stringify(node)).includes(withoutEscapes(value));
}

const declares = (node: Json, name: string): boolean =>
  valueAt(node, joinPointer("/properties", name)) !== undefined;

const withoutEscapes = (text: string): string => text.replace(/[\s\\]/g, "");

/** The best suspect at each place, likeliest first. Those that fit worse than the best would be guesses. */
export function likeliest(suspects: readonly Suspect[], { requestIndex }: Complaint): Suspect[] {
  const weight = ({ fit, match }: Suspect): number => fit * (MATCH.carried + 1) + match;
  const best = suspects.reduce((most, each) => Math.max(most, weight(each)), 0);
  const merits = ({ finding }: Suspect): boolean[] => [
    requestIndex !== undefined && finding.toolIndex === requestIndex,
    !finding.evidence.some(({ grade }) => grade === "assumed"),
    finding.severity === "error",
    finding.client === finding.stage,
  ];
  const rank = (suspect: Suspect): number =>
    merits(suspect).reduce((sum, merit) => sum * 2 + Number(merit), 0);
  const nameLength = ({ finding }: Suspect): number =>
    finding.cause === "tool-name" ? finding.tool.length : 0;
  const compare = (a: Suspect, b: Suspect): number =>
    (a.mention ?? 0) - (b.mention ?? 0) || rank(b) - rank(a) || nameLength(b) - nameLength(a);
  const byPlace = new Map<string, Suspect>();
  for (const suspect of suspects.filter((each) => weight(each) === best).sort(compare)) {
    const { tool, schema, pointer } = suspect.finding;
    const place = JSON.stringify([tool, schema, pointer]);
    if (!byPlace.has(place)) byPlace.set(place, suspect);
  }
  return [...byPlace.values()];
}
