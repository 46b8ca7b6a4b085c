import { adviceOf, CAUSES, type CauseId } from "../causes/index.ts";
import { describeRange } from "../clients/history.ts";
import { productOf } from "../clients/ids.ts";
import type { LocatedFinding } from "../findings/types.ts";
import { code, count, joinWords, lowerFirst } from "../text.ts";
import { assumptionFor } from "./candidates.ts";
import type { Candidate, Diagnosis, Explanation, Match, ParsedError, Responsible } from "./types.ts";

/** Builds the answer for a pasted error from its likely causes. `hasCatalog` is false if the user gave no catalog. */
export function explanationOf(
  parsed: ParsedError,
  candidates: readonly Candidate[],
  hasCatalog: boolean,
  unsearched: readonly string[] = [],
): Explanation {
  const culprits = candidates.map(({ finding }) => diagnose(finding, parsed));
  const match = matchFor(culprits[0]?.finding, parsed) ?? parsed.matches[0];
  const meaning = match ? meaningOf(match, parsed) : null;
  const verdict = verdictOf(parsed, culprits, hasCatalog, unsearched, candidates[0]?.recordedLine);
  return { verdict, meaning, culprits, unsearched };
}

/** The matched error pattern that fits a finding best: by rule and stage, then by rule, then by cause. */
function matchFor(finding: LocatedFinding | undefined, { matches }: ParsedError): Match | undefined {
  const ofRule = matches.filter(({ by }) => by && by.rule.id === finding?.rule);
  return (
    ofRule.find(({ by }) => by?.stage.id === finding?.stage) ??
    ofRule[0] ??
    matches.find(({ cause }) => cause === finding?.cause) ??
    matches.find(({ cause }) => finding && CAUSES[cause].related?.includes(finding.cause))
  );
}

function meaningOf(match: Match, { matches, tools, unknownTool }: ParsedError): Explanation["meaning"] {
  // A rule on schemas that do not compile has many causes, and the library's wording says which.
  const isBroad = match.by && !match.sender && match.cause === "invalid-keyword";
  const precise = isBroad && matches.find((each) => !each.by && each.cause !== match.cause);
  const { cause, by, sender, problem, advice } = precise || match;
  const tool = tools[0] ?? unknownTool;
  const where = tool === undefined ? "each tool's schema" : `the schema of ${code(tool)}`;
  const { title, advice: general = `Look for it in ${where}.` } = CAUSES[cause];
  // A rule's summary continues its title, or else repeats it.
  const sentences = new Set(sender && by ? [`${by.rule.title}.`, by.rule.summary] : [`${title}.`]);
  return {
    cause,
    refusedBy: sender,
    summary: problem ? `A schema has ${problem}.` : [...sentences].join(" "),
    advice: advice ?? (by ? adviceOf(by.rule) : general),
  };
}

/** The verdict for a cause that is in the server's code or in a result, so that no catalog can rule it out. */
const NOT_IN_CATALOGS: Partial<Record<CauseId, string>> = {
  "hidden-rule":
    "The server's own validation rejected this call. A catalog does not show its rules, but `check --inside` does.",
  unpublishable:
    "zod cannot write one of the server's schemas as JSON Schema, so `tools/list` fails for every tool. `wiretype check --inside` finds that schema.",
  "malformed-result":
    "A tool's result is malformed. A catalog holds no results, but `wiretype simulate --result` checks one.",
};

function verdictOf(
  parsed: ParsedError,
  culprits: Diagnosis[],
  hasCatalog: boolean,
  unsearched: readonly string[],
  recordedLine: number | undefined,
): string {
  const { matches, unknownTool } = parsed;
  const [first] = culprits;
  if (!first && matches.length === 0)
    return "Wiretype does not know this message as an error about a tool's schema.";
  const [outside] = matches.flatMap(({ cause }) => NOT_IN_CATALOGS[cause] ?? []);
  if (!first && outside) return outside;
  if (!hasCatalog)
    return "This error is about a tool's schema. With the server's catalog, Wiretype can name the location.";
  if (unknownTool !== undefined)
    return `This error is about ${code(unknownTool)}, which is not in this catalog.`;
  if (!first && unsearched.length > 0)
    return `No cause was found, but the search did not finish in ${joinWords(unsearched.slice(0, 3).map(code))}.`;
  if (!first && matches.some(({ cause }) => cause === "result-mismatch"))
    return "A result fails its output schema, but Wiretype did not find the location in this catalog. `wiretype simulate --result` checks a result.";
  if (!first)
    return "Nothing in this catalog causes this error. It may be about another server, or another release of this one.";
  const { tool, cause } = first.finding;
  const problem = `${tool ? `In ${code(tool)}, ${lowerFirst(CAUSES[cause].title)}` : CAUSES[cause].title}.`;
  const assumption = assumptionFor(first.finding, parsed);
  const known = assumption
    ? `This may be the cause: ${lowerFirst(problem)} That assumes that ${assumption}.`
    : problem;
  const found =
    matches.length > 0 ? known : `The wording is unknown, but this is a likely cause: ${lowerFirst(problem)}`;
  const sentences = [
    found,
    recordedLine && `The log shows it on line ${recordedLine}.`,
    culprits.length > 1 && `The message fits ${count(culprits.length - 1, "more location")} as well.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** The sentence for `Diagnosis.reach`, for each harm in which one tool makes all the others fail. */
const REACH: Partial<Record<LocatedFinding["harm"], string>> = {
  "server-lost": "Because of this one tool, the client loses every tool of the server.",
  "request-refused": "This one tool fails the whole request, whichever tool the model was going to call.",
};

function diagnose(finding: LocatedFinding, parsed: ParsedError): Diagnosis {
  const match = matchFor(finding, parsed);
  const [responsible, responsibility] = responsibilityFor(finding, match, parsed);
  // Another client's finding shows the location, but not what the sender of this message does.
  const isOwn = match?.by?.rule.id === finding.rule;
  const isSpecific = isOwn || match?.problem || finding.hasZodAdvice;
  return {
    finding,
    refusedBy: match?.sender ?? null,
    responsible,
    responsibility,
    reach:
      finding.tool && isOwn && match.sender && !assumptionFor(finding, parsed)
        ? (REACH[finding.harm] ?? "")
        : "",
    advice: (!isSpecific && CAUSES[finding.cause].advice) || finding.advice,
  };
}

/** A sentence on the sender's versions, if only older ones give the error. */
function olderVersions({ by, sender, seenIn }: Match): string | undefined {
  if (seenIn) return `This is known only in ${sender} ${seenIn}`;
  if (!sender || !by?.client || !by.rule.versions?.removed) return undefined;
  const range = describeRange(productOf(by.client), by.rule.versions);
  return range.startsWith("only")
    ? `This is known ${range}`
    : `This is known only in older versions (${range})`;
}

/** Who should fix the problem, and a sentence that says why. */
function responsibilityFor(
  { cause, step, harm }: LocatedFinding,
  match: Match | undefined,
  { isFromApi }: ParsedError,
): [Responsible, string] {
  if (harm === "result-refused")
    return ["server", "The server should change: its result breaks its own output schema."];
  if (CAUSES[cause].isInvalid)
    return ["server", "The server should change: this is not valid JSON Schema or MCP."];
  if (step === "conversion") return ["server", "The server should change: its converter causes this."];
  if (cause === "hidden-rule")
    return ["server", "The server should change: it has a rule that it does not publish."];
  const ofClient = "The client should change, since the schema is valid.";
  const older = match && olderVersions(match);
  if (older) return ["client", `${ofClient} ${older}, so an update may be enough.`];
  const workaround = "Changing the server is quicker, and serves every user at once.";
  const isProvider = match?.sender && match.by ? match.by.stage.kind === "provider" : isFromApi;
  if (!isProvider) return ["client", `${ofClient} ${workaround}`];
  return [
    "provider",
    `The schema is valid, but the provider accepts less than MCP allows, and the client passes it on. ${workaround}`,
  ];
}
