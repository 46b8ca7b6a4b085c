import { CAUSE_IDS, CAUSES } from "../causes/index.ts";
import { loadAllStages } from "../clients/load.ts";
import { infoOf } from "../clients/rule-info.ts";
import { allRules } from "../clients/stage.ts";
import { pick } from "../json/value.ts";
import { uniqueBy } from "../lists.ts";
import { type ErrorText, matchPattern, readErrorText } from "./message.ts";
import { failedValues, namedPaths } from "./named-paths.ts";
import { listedIndices, namedTools, requestIndex } from "./named-tools.ts";
import type { Match, ParsedError } from "./types.ts";

/** A cause's error patterns are loose, so they are tried only on a message that has one of these words. */
const ON_TOPIC = /schema|tool|function|parameters|propert|grammar|regex|regularexpression|keyword|\$ref|#\//i;

/** Matches an error about a request's response format. It reads like an error about a tool, but is not one. */
const ANSWER_FORMAT =
  /forresponse_format|text\.format\.schema|generation_?config\.response_?(?:json_?)?schema|output_(?:config\.)?format\.schema/i;

/** Parses a pasted error. `names` are the names of the catalog's tools, in order. */
export async function parseError(message: string, names: readonly string[]): Promise<ParsedError> {
  const text = readErrorText(message);
  const { known, unknown } = namedTools(text, names);
  const listed = listedIndices(text).map((index) => names[index]);
  const matches = withoutVague([...(await ruleMatches(text)), ...generalMatches(text)]);
  const targets = matches.flatMap(({ value }) => (value?.startsWith("#/properties/") ? [value] : []));
  return {
    matches: ANSWER_FORMAT.test(text.compact) ? [] : matches,
    tools: listed.length > 0 ? listed.filter((name) => name !== undefined) : known,
    unknownTool: listed.includes(undefined) ? `tools[${listedIndices(text).at(-1)}]` : unknown,
    requestIndex: requestIndex(text),
    paths: namedPaths(text, targets),
    failedValues: failedValues(text),
    name: nameLimit(text),
    mentionsCharacters: /pattern|match|muststart|characters?(?:are|in)|invalidchar|alphanumeric/i.test(
      text.compact,
    ),
  };
}

/** Many messages start with "invalid schema" and then give the real reason. Keep only that reason. */
function withoutVague(matches: Match[]): Match[] {
  const precise = matches.filter(({ cause, by, keyword }) => cause !== "invalid-keyword" || by || keyword);
  return precise.some(({ cause }) => !["invalid-keyword", "tuple", "invalid-pattern"].includes(cause))
    ? precise
    : matches;
}

function matchesOf(text: ErrorText, patterns: readonly RegExp[], known: Match): Match[] {
  const groups = patterns.flatMap((pattern) => matchPattern(text, pattern) ?? []);
  const matches = groups.map(({ keyword, type, value }) => ({ ...known, keyword, type, value }));
  return uniqueBy(matches, ({ keyword, type, value }) => `${keyword} ${type} ${value}`);
}

async function ruleMatches(text: ErrorText): Promise<Match[]> {
  return (await loadAllStages()).flatMap((loaded) => {
    const stage = pick(loaded, ["id", "label", "kind", "version"]);
    return allRules(loaded).flatMap((rule) => {
      const by = { rule: infoOf(rule), stage, rejectsResult: rule.result !== undefined };
      return matchesOf(text, rule.errors ?? [], { cause: rule.cause, by });
    });
  });
}

function generalMatches(text: ErrorText): Match[] {
  if (!ON_TOPIC.test(text.compact)) return [];
  return CAUSE_IDS.flatMap((cause) => matchesOf(text, CAUSES[cause].errors ?? [], { cause }));
}

function nameLimit({ compact }: ErrorText): ParsedError["name"] {
  const [, limit] =
    /(?:maximumlength(?:of|is)?|atmost|lessthanorequalto|exceeds?|longerthan|\]\{[01],|maxlength:?)(\d+)/i.exec(
      compact,
    ) ?? [];
  const [, length] = /(?:withlength|but(?:was|is|got))(\d+)/i.exec(compact) ?? [];
  return limit === undefined
    ? undefined
    : { limit: Number(limit), length: length ? Number(length) : undefined };
}
