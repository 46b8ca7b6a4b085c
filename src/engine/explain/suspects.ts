import type { Tool } from "../catalog/types.ts";
import type { Harm } from "../causes/types.ts";
import type { Finding } from "../findings/types.ts";
import { valueAt } from "../json/pointer.ts";
import { isObject, type Json } from "../json/value.ts";
import { FIT, fitOf } from "./fit.ts";
import type { Complaint, Objection, Suspect } from "./types.ts";

/** What shows that a schema has a cause. The other harms come of one client's guesses about sound schemas. */
const TELLING: readonly Harm[] = ["server-lost", "request-refused", "tool-lost", "model-misled"];

/** The findings that a complaint can be about. Without `tool`, they are those of the whole catalog. */
export function suspectsAmong(findings: readonly Finding[], complaint: Complaint, tool?: Tool): Suspect[] {
  const { objections, places, tools } = complaint;
  return findings.flatMap((finding): Suspect[] => {
    if (finding.tool !== "" && tools.length > 0 && !tools.includes(finding.tool)) return [];
    const schema = tool?.[`${finding.schema}Schema`];
    const node = schema && valueAt(schema, finding.pointer);
    const fits = schema ? places.map((path) => fitOf(path, schema, finding.pointer)) : [];
    const fit = fits.length > 0 ? Math.max(...fits) : FIT.unsaid;
    if (fit === FIT.none) return [];

    const fitting = objections.filter((objection) => holds(node, objection));
    if (fitting.some(({ by }) => by?.rule.id === finding.rule)) return [{ finding, fit, isCarried: true }];
    // Another rule's message says enough of a finding only where it names its place.
    const isAlike = fitting.some(({ cause, by }) => cause === finding.cause && (!by || fit > FIT.unsaid));
    const isTelling = finding.step !== "client" || TELLING.includes(finding.harm);
    // That one client misreads a schema does not show that the stage which sent the message refuses it.
    const isBeside =
      finding.harm === "model-misled" && fitting.some(({ cause, by }) => cause === finding.cause && by);
    return isAlike && isTelling && !isBeside ? [{ finding, fit, isCarried: false }] : [];
  });
}

function holds(node: Json | undefined, { keyword, value }: Objection): boolean {
  if (node === undefined) return true;
  if (keyword !== undefined && !(isObject(node) && Object.hasOwn(node, keyword))) return false;
  return value === undefined || withoutEscapes(JSON.stringify(node)).includes(withoutEscapes(value));
}

const withoutEscapes = (text: string): string => text.replace(/[\s\\]/g, "");

/** The best suspect at each place, likeliest first. Those that fit worse than the best would be guesses. */
export function likeliest(suspects: readonly Suspect[], { requestIndex }: Complaint): Suspect[] {
  const weight = ({ fit, isCarried }: Suspect): number => fit * 2 + Number(isCarried);
  const best = suspects.reduce((most, each) => Math.max(most, weight(each)), 0);
  const merits = ({ finding }: Suspect): boolean[] => [
    requestIndex !== undefined && finding.toolIndex === requestIndex,
    !finding.evidence.some(({ grade }) => grade === "assumed"),
    finding.severity === "error",
    finding.client === finding.stage,
  ];
  const rank = (suspect: Suspect): number =>
    merits(suspect).reduce((sum, merit) => sum * 2 + Number(merit), 0);
  const byPlace = new Map<string, Suspect>();
  for (const suspect of suspects.filter((each) => weight(each) === best).sort((a, b) => rank(b) - rank(a))) {
    const { tool, schema, pointer } = suspect.finding;
    const place = JSON.stringify([tool, schema, pointer]);
    if (!byPlace.has(place)) byPlace.set(place, suspect);
  }
  return [...byPlace.values()];
}
