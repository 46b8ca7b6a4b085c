import { CAUSE_IDS, CAUSES } from "../causes/index.ts";
import { infoOf } from "../clients/firing.ts";
import { newestClientWith } from "../clients/history.ts";
import { CLIENT_IDS, type ClientId, DEFAULT_CLIENTS, descriptorOf, productOf } from "../clients/ids.ts";
import { loadAllStages } from "../clients/load.ts";
import { ROUTES } from "../clients/routes.ts";
import { allRules } from "../clients/stage.ts";
import { ARRIVED_AS_TEXT } from "../clients/steps/json-text.ts";
import type { StageInfo } from "../clients/types.ts";
import { pick } from "../json/value.ts";
import { uniqueBy } from "../lists.ts";
import { type ErrorText, matchPattern, readErrorText } from "./message.ts";
import { failedValues, namedPaths, rootKeywords } from "./named-paths.ts";
import { listedIndices, namedTools, requestIndex } from "./named-tools.ts";
import type { Hints, Match, ParsedError, PropertyPath } from "./types.ts";
import { UNMODELLED } from "./unmodelled.ts";

/** A cause's error patterns are loose, so they are tried only on a message that has one of these words. */
const ON_TOPIC = /schema|tool|function|parameters|propert|grammar|regex|regularexpression|keyword|\$ref|#\//i;

/** Matches an error about a request's response format. It reads like an error about a tool, but is not one. */
const ANSWER_FORMAT =
  /forresponse_format|text\.format\.schema|generation_?config\.response_?(?:json_?)?schema|output_(?:config\.)?format\.schema/i;

/** Parses a pasted error. `names` are the names of the catalog's tools, in order. `hasGaps` if malformed ones were left out. */
export async function parseError(
  message: string,
  names: readonly string[],
  hasGaps = false,
): Promise<ParsedError> {
  const text = readErrorText(message);
  const { known, unknown } = namedTools(text, names);
  const listed = hasGaps ? [] : listedIndices(text).map((index) => names[index]);
  const matches = await matchesIn(text);
  const targets = matches.flatMap(({ value }) => (value?.startsWith("#/properties/") ? [value] : []));
  const tools = listed.length > 0 ? listed.filter((name) => name !== undefined) : known;
  const paths = namedPaths(text, targets);
  const isAboutAnswer = ANSWER_FORMAT.test(text.compact);
  return {
    matches: isAboutAnswer ? [] : matches,
    hints: isAboutAnswer || matches.length > 0 ? undefined : hintsIn(text, tools, paths),
    isFromApi: /invalid_request|invalid[_-]argument\b|\b400\b/i.test(text.lines),
    tools,
    unknownTool: listed.includes(undefined) ? `tools[${listedIndices(text).at(-1)}]` : unknown,
    requestIndex: requestIndex(text),
    paths,
    rootKeywords: rootKeywords(text),
    failedValues: failedValues(text),
    name: nameLimit(text),
    mentionsCharacters: /pattern|match|muststart|characters?(?:are|in)|invalidchar|alphanumeric/i.test(
      text.compact,
    ),
  };
}

async function matchesIn(text: ErrorText): Promise<Match[]> {
  const unmodelled = UNMODELLED.flatMap(({ pattern, ...match }) =>
    matchPattern(text, pattern) ? match : [],
  );
  if (unmodelled.length > 0) return unmodelled;
  return withoutVague([...(await ruleMatches(text)), ...generalMatches(text)]);
}

/** Matches a validator's text for a value that the model left out. No schema causes that. */
const OMITTED_VALUE = /received"?:?"?undefined|missingfield|fieldrequired|isarequiredproperty|:Required/i;

function hintsIn({ lines, compact }: ErrorText, tools: string[], paths: PropertyPath[]): Hints | undefined {
  const isNamed = (id: ClientId): boolean =>
    new RegExp(`\\b${productOf(id).replace(" API", "")}\\b`, "i").test(lines);
  const clients = CLIENT_IDS.filter((id) => DEFAULT_CLIENTS.includes(id) || isNamed(id));
  const isRenamed = tools.some((name) => !compact.includes(name));
  if (isRenamed && /notfound|unknowntool/i.test(compact)) return { clients, topic: "name" };
  // A tool fails for many reasons, so its name alone is not enough.
  const isAboutSchema = paths.length > 0 || (tools.length > 0 && /schema/i.test(compact));
  return isAboutSchema && !OMITTED_VALUE.test(compact) ? { clients, topic: "schema" } : undefined;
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
  // The SDKs come first, so that an error which an agent only passes on is not given to that agent.
  const stages = (await loadAllStages()).toSorted(
    (a, b) => Number(b.kind === "sdk") - Number(a.kind === "sdk"),
  );
  const found = stages.flatMap((stage) =>
    allRules(stage).flatMap((rule) =>
      [...(rule.libraryErrors ?? []), ...(rule.errors ?? [])]
        .filter((pattern) => matchPattern(text, pattern))
        .map((pattern) => ({ stage, rule, pattern })),
    ),
  );
  return found.flatMap(({ stage, rule, pattern }) => {
    const alike = found.filter((each) => each.pattern.source === pattern.source).map((each) => each.stage);
    const routes = CLIENT_IDS.filter((id) =>
      (descriptorOf(id).stages as readonly string[]).includes(stage.id),
    );
    const route = routes.find((id) => id === stage.id) ?? routes[0];
    const by = {
      rule: infoOf(rule),
      stage: pick(stage, ["id", "label", "kind", "version"]),
      client: route ? newestClientWith(route, rule) : null,
      rejectsResult: rule.result !== undefined,
    };
    const sender = rule.libraryErrors?.includes(pattern) ? null : senderOf(alike);
    const rejectsString = ARRIVED_AS_TEXT.includes(pattern);
    return matchesOf(text, [pattern], { cause: rule.cause, by, sender, rejectsString });
  });
}

/** Who sends a message whose wording all these stages have, if that shows it. */
function senderOf(stages: readonly StageInfo[]): string | null {
  // An agent passes on the errors of its SDK.
  if (stages.some(({ kind }) => kind === "sdk")) return "An MCP SDK";
  const products = new Set(stages.map(({ id, label }) => (id in ROUTES ? productOf(id as ClientId) : label)));
  // One vendor's APIs may share a wording. Where unrelated programs do, a server's validator wrote it.
  const isKnown = products.size === 1 || stages.every(({ kind }) => kind === "provider");
  return isKnown ? [...products].join(" or ") : null;
}

function generalMatches(text: ErrorText): Match[] {
  if (!ON_TOPIC.test(text.compact)) return [];
  return CAUSE_IDS.flatMap((cause) => matchesOf(text, CAUSES[cause].errors ?? [], { cause, sender: null }));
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
