import type { Tool } from "../catalog/types.ts";
import { CAUSES } from "../causes/index.ts";
import type { Harm } from "../causes/types.ts";
import { bareId } from "../clients/ids.ts";
import { hasType } from "../clients/keywords.ts";
import { createFinding } from "../findings/create.ts";
import type { Finding, LocatedFinding } from "../findings/types.ts";
import { joinPointer, valueAt } from "../json/pointer.ts";
import { isObject, type Json } from "../json/value.ts";
import { uniqueBy } from "../lists.ts";
import { code, count } from "../text.ts";
import { hasPositions, PATH_SCORE, RULE_SCORE, scorePaths } from "./scores.ts";
import type { Candidate, Hints, Match, ParsedError } from "./types.ts";

/** The harms that show a problem in the schema. Other harms come from one client's guesses about a valid schema. */
const SCHEMA_HARMS: readonly Harm[] = ["server-lost", "request-refused", "tool-lost", "model-misled"];

/** The most characters that a client's prefix and a server's name are assumed to add. */
const MAX_ADDED_LENGTH = 32;

/** The findings that the error can be about. Without `tool`, they are findings about the whole catalog. */
export function candidatesAmong(findings: readonly Finding[], parsed: ParsedError, tool?: Tool): Candidate[] {
  const { matches, paths, tools, hints } = parsed;
  return findings.flatMap((finding): Candidate[] => {
    if (finding.tool !== "" && tools.length > 0 && !tools.includes(finding.tool)) return [];
    if (finding.cause === "tool-name" && !mayBeRejectedName(finding.tool, parsed)) return [];
    const schema = tool?.[`${finding.schema}Schema`];
    const node = schema && valueAt(schema, finding.pointer);
    // The paths in a message about a malformed result are not in any schema.
    const named = finding.cause === "malformed-result" ? [] : paths;
    const { pathScore, pathIndex } = scorePaths(named, schema, finding.pointer);
    if (pathScore === PATH_SCORE.none) return [];
    // An SDK that rejects a list gives the exact path.
    if (pathScore === PATH_SCORE.near && finding.harm === "server-lost") return [];
    if (isAboutOtherRootKeyword(finding, parsed)) return [];
    const candidate = (ruleScore: number): Candidate[] => [{ finding, pathScore, pathIndex, ruleScore }];

    if (hints) return isLikely(finding, pathScore, hints) ? candidate(RULE_SCORE.relatedCause) : [];
    // A rule's message may quote the name of the property that has the problem.
    const isQuoted = ({ by, value }: Match): boolean =>
      by?.rule.id === finding.rule && finding.pointer.endsWith(`/properties/${value}`);
    const fitting = matches.filter(
      (match) =>
        !match.problem && (isQuoted(match) || (hasNamedParts(node, match) && isAboutKeyword(finding, match))),
    );
    if (fitting.some(({ by }) => by?.rule.id === finding.rule)) return candidate(RULE_SCORE.sameRule);
    // A harmless finding, such as one that only an older client rejected, counts if the message names its location.
    const wasOnceRejected = pathScore > PATH_SCORE.unknown && finding.harm === "none";
    if (finding.step === "client" && !SCHEMA_HARMS.includes(finding.harm) && !wasOnceRejected) return [];
    // One client misreading a schema does not show that the sender of the message rejects it.
    const isOnlyMisread =
      finding.harm === "model-misled" && fitting.some(({ cause, by }) => cause === finding.cause && by);
    if (isOnlyMisread) return [];
    // If the message comes from another rule with the same cause, it must also name the finding's location.
    if (fitting.some(({ cause, by }) => cause === finding.cause && (!by || pathScore > PATH_SCORE.unknown)))
      return candidate(RULE_SCORE.sameCause);
    // A valid `$ref` or `pattern` is a candidate only if the message quotes a value or names its location.
    const isPointedAt = ({ value }: Match): boolean =>
      finding.cause === "tuple" ||
      finding.cause === "root-union" ||
      value !== undefined ||
      pathScore > PATH_SCORE.unknown;
    const isRelatedCause = fitting.some(
      (each) => CAUSES[each.cause].related?.includes(finding.cause) && isPointedAt(each),
    );
    return isRelatedCause ? candidate(RULE_SCORE.relatedCause) : [];
  });
}

/** An SDK rejects a root for its `type`, and for a malformed keyword. Only the end of the path says which. */
function isAboutOtherRootKeyword({ cause }: Finding, { rootKeywords }: ParsedError): boolean {
  if (rootKeywords.length === 0) return false;
  if (cause !== "root-not-object") return rootKeywords.every((keyword) => keyword === "type");
  return !rootKeywords.some((keyword) => keyword === "type" || keyword.endsWith("Schema"));
}

/** A subschema that has the message's keyword may have a finding about another one. */
function isAboutKeyword({ rule, keywords, message }: Finding, { by, keyword }: Match): boolean {
  if (keyword === undefined) return true;
  return keywords?.includes(keyword) ?? (by?.rule.id === rule || message.includes(code(keyword)));
}

/** For an unknown wording, only an error or a warning of a likely client counts, at the very location if one is named. */
function isLikely(finding: Finding, pathScore: number, hints: Hints): boolean {
  const { tool, cause, client, severity, harm } = finding;
  if (tool === "" || (cause === "tool-name") !== (hints.topic === "name")) return false;
  if (severity === "info" || harm === "model-told-less" || harm === "not-checked") return false;
  return pathScore > PATH_SCORE.near && (client === null || hints.clients.includes(bareId(client)));
}

/** A message about length needs a long name, and a message about characters needs an invalid character. */
function mayBeRejectedName(name: string, { name: lengths, mentionsCharacters }: ParsedError): boolean {
  const isLong =
    lengths && name.length + MAX_ADDED_LENGTH > lengths.limit && name.length <= (lengths.length ?? Infinity);
  return isLong || (mentionsCharacters && hasInvalidCharacter(name)) || (!lengths && !mentionsCharacters);
}

const hasInvalidCharacter = (name: string): boolean => !/^[a-z_][\w-]*$/i.test(name);

/** What must be true for a finding to be the cause, where only a guess links it to the message. */
export function assumptionFor({ tool, cause }: LocatedFinding, parsed: ParsedError): string | undefined {
  const { tools, name, paths, mentionsCharacters } = parsed;
  if (tools.length > 0) return undefined;
  if (paths.some(hasPositions)) return "the message, which gives only positions, is about this tool";
  if (cause !== "tool-name" || !name || (mentionsCharacters && hasInvalidCharacter(tool))) return undefined;
  const added = (name.length ?? name.limit + 1) - tool.length;
  const amount = `${name.length ? "" : "at least "}${count(added, "character")}`;
  return added > 0 ? `the client adds ${amount} to the name, such as the server's name` : undefined;
}

/** Whether a subschema has the keyword, type and value that the message names. */
export function hasNamedParts(
  node: Json | undefined,
  { cause, keyword, lacks, rejectsString, type, value }: Match,
): boolean {
  if (node === undefined) return true;
  if (rejectsString && takes(node, "string")) return false;
  if (lacks !== undefined && isObject(node) && Object.hasOwn(node, lacks)) return false;
  if (keyword !== undefined && !(isObject(node) && Object.hasOwn(node, keyword))) return false;
  if (type !== undefined && !hasType(node, type.toLowerCase())) return false;
  if (cause === "undeclared-required" && value !== undefined && declares(node, value)) return false;
  return value === undefined || withoutEscapes(JSON.stringify(node)).includes(withoutEscapes(value));
}

export const takes = (node: Json, type: string): boolean =>
  [node, ...[valueAt(node, "/anyOf") ?? []].flat()].some((each) => hasType(each, type));

const declares = (node: Json, name: string): boolean =>
  valueAt(node, joinPointer("/properties", name)) !== undefined;

const withoutEscapes = (text: string): string => text.replace(/[\s\\]/g, "");

/** The best candidate at each location, most likely first. Those with a lower score than the best are left out. */
export function mostLikely(candidates: readonly Candidate[], { requestIndex }: ParsedError): Candidate[] {
  const weight = ({ pathScore, ruleScore }: Candidate): number =>
    pathScore * (RULE_SCORE.sameRule + 1) + ruleScore;
  const best = candidates.reduce((most, each) => Math.max(most, weight(each)), 0);
  const tieBreakers = ({ finding }: Candidate): boolean[] => [
    requestIndex !== undefined && finding.toolIndex === requestIndex,
    !finding.evidence.some(({ grade }) => grade === "assumed"),
    finding.severity === "error",
    finding.client === finding.stage,
  ];
  const rank = (candidate: Candidate): number =>
    tieBreakers(candidate).reduce((sum, isMet) => sum * 2 + Number(isMet), 0);
  const nameLength = ({ finding }: Candidate): number =>
    finding.cause === "tool-name" ? finding.tool.length : 0;
  const compare = (a: Candidate, b: Candidate): number =>
    Number(!a.recordedLine) - Number(!b.recordedLine) ||
    (a.pathIndex ?? 0) - (b.pathIndex ?? 0) ||
    rank(b) - rank(a) ||
    nameLength(b) - nameLength(a);
  const sorted = candidates.filter((each) => weight(each) === best).sort(compare);
  return uniqueBy(sorted, ({ finding: { tool, schema, pointer } }) =>
    JSON.stringify([tool, schema, pointer]),
  );
}

/** Finds a name that is too long only after the client adds the server's name, which is not in the catalog. */
export function longNameCandidates(
  names: readonly string[],
  { matches, name, tools }: ParsedError,
): Candidate[] {
  const { by, sender } = matches.find((match) => match.cause === "tool-name" && match.by) ?? {};
  if (!by || !name) return [];
  const sent = name.length ?? name.limit + 1;
  const fitting = (tools.length > 0 ? tools : names).filter(
    ({ length }) => length <= (name.length ?? Infinity) && length + MAX_ADDED_LENGTH >= sent,
  );
  const [tool] = fitting.sort((a, b) => b.length - a.length);
  if (tool === undefined) return [];
  const message = `${sender ?? "The provider"} takes names of up to ${name.limit} characters. ${code(tool)} has ${tool.length}, and a client may add the server's name.`;
  return [reportedCandidate(by, { tool, toolIndex: names.indexOf(tool), harm: "request-refused", message })];
}

/** A candidate whose evidence is the error message, because no simulated call can show it. */
export function reportedCandidate(
  { rule, stage, client }: NonNullable<Match["by"]>,
  details: Pick<Finding, "tool" | "harm" | "message"> & Partial<LocatedFinding>,
  pathScore: number = PATH_SCORE.unknown,
): Candidate {
  const reported = {
    severity: "error",
    step: "client",
    client,
    stage: stage.id,
    certainty: "observed",
  } as const;
  return {
    finding: createFinding(rule, { ...reported, ...details }),
    pathScore,
    ruleScore: RULE_SCORE.sameRule,
  };
}
