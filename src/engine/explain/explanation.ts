import { adviceOf, CAUSES } from "../causes/index.ts";
import type { LocatedFinding } from "../findings/types.ts";
import { code, count, joinWords, lowerFirst } from "../text.ts";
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
  const meaning = match ? meaningOf(match) : null;
  return { verdict: verdictOf(parsed, culprits, hasCatalog, unsearched), meaning, culprits, unsearched };
}

/** The matched error pattern that fits a finding best: by rule and stage, then by rule, then by cause. */
function matchFor(finding: LocatedFinding | undefined, { matches }: ParsedError): Match | undefined {
  const ofRule = matches.filter(({ by }) => by && by.rule.id === finding?.rule);
  return (
    ofRule.find(({ by }) => by?.stage.id === finding?.stage) ??
    ofRule[0] ??
    matches.find(({ cause }) => cause === finding?.cause)
  );
}

function meaningOf({ cause, by }: Match): Explanation["meaning"] {
  const { title, advice = "Look for it in each tool's schema." } = CAUSES[cause];
  return {
    cause,
    refusedBy: by?.stage.label ?? null,
    summary: by?.rule.summary ?? `${title}.`,
    advice: by ? adviceOf(by.rule) : advice,
  };
}

function verdictOf(
  { matches, unknownTool }: ParsedError,
  culprits: Diagnosis[],
  hasCatalog: boolean,
  unsearched: readonly string[],
): string {
  if (matches.length === 0) return "This is not an error about a tool's schema, as far as Wiretype knows.";
  if (!hasCatalog)
    return "This error is about a tool's schema. With the server's catalog, Wiretype can name the location.";
  if (unknownTool !== undefined)
    return `This error is about ${code(unknownTool)}, which is not in this catalog.`;
  const [first] = culprits;
  if (!first && unsearched.length > 0)
    return `No cause was found, but the search did not finish in ${joinWords(unsearched.slice(0, 3).map(code))}.`;
  if (!first)
    return "Nothing in this catalog causes this error. It may be about another server, or another release of this one.";
  const { tool, cause } = first.finding;
  const found = `${tool ? `In ${code(tool)}, ${lowerFirst(CAUSES[cause].title)}` : CAUSES[cause].title}.`;
  return culprits.length === 1
    ? found
    : `${found} The message fits ${count(culprits.length - 1, "more location")} as well.`;
}

/** The sentence for `Diagnosis.reach`, for each harm in which one tool makes all the others fail. */
const REACH: Partial<Record<LocatedFinding["harm"], string>> = {
  "server-lost": "Because of this one tool, the client loses every tool of the server.",
  "request-refused": "This one tool fails the whole request, whichever tool the model was going to call.",
};

function diagnose(finding: LocatedFinding, parsed: ParsedError): Diagnosis {
  const by = matchFor(finding, parsed)?.by;
  const [responsible, responsibility] = responsibilityFor(finding, by);
  const isOwn = by?.rule.id === finding.rule;
  return {
    finding,
    refusedBy: by?.stage.label ?? null,
    responsible,
    responsibility,
    reach: finding.tool ? (REACH[finding.harm] ?? "") : "",
    advice: isOwn ? finding.advice : (CAUSES[finding.cause].advice ?? finding.advice),
  };
}

/** Who should fix the problem, and a sentence that says why. */
function responsibilityFor({ cause, step, harm }: LocatedFinding, by: Match["by"]): [Responsible, string] {
  if (harm === "result-refused")
    return ["server", "The server should change: its result breaks its own output schema."];
  if (CAUSES[cause].isInvalid)
    return ["server", "The server should change: this is not valid JSON Schema or MCP."];
  if (step === "conversion") return ["server", "The server should change: its converter causes this."];
  const ofClient = "The client should change, since the schema is valid.";
  if (by?.rule.versions?.removed)
    return ["client", `${ofClient} This is known only in older versions, so an update may be enough.`];
  const workaround = "Changing the server is quicker, and serves every user at once.";
  if (by && by.stage.kind !== "provider") return ["client", `${ofClient} ${workaround}`];
  return [
    "provider",
    `The schema is valid, but the provider accepts less than MCP allows, and the client passes it on. ${workaround}`,
  ];
}
