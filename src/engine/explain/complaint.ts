import { CAUSE_IDS, CAUSES } from "../causes/index.ts";
import { loadAllStages } from "../clients/load.ts";
import { infoOf } from "../clients/rule-info.ts";
import { allRules } from "../clients/stage.ts";
import { type ErrorText, matchWording, readErrorText } from "./message.ts";
import { failedValues, namedPlaces } from "./named-places.ts";
import { listedIndices, namedTools, requestIndex } from "./named-tools.ts";
import type { Complaint, Objection } from "./types.ts";

/** A general wording counts only in a message that is about tools or their schemas at all. */
const ON_TOPIC = /schema|tool|function|parameters|propert|grammar|regex|regularexpression|keyword|\$ref|#\//i;

/** Providers word the faults of a request's own answer format as they do those of tools. */
const ANSWER_FORMAT =
  /forresponse_format|text\.format\.schema|generation_?config\.response_?(?:json_?)?schema|output_(?:config\.)?format\.schema/i;

/** Reads a pasted error. `names` are those of the catalog's tools, in order. */
export async function readComplaint(message: string, names: readonly string[]): Promise<Complaint> {
  const text = readErrorText(message);
  const { known, foreign } = namedTools(text, names);
  const listed = listedIndices(text).map((index) => names[index]);
  const objections = withoutVague([...(await carriedObjections(text)), ...generalObjections(text)]);
  const targets = objections.flatMap(({ value }) => (value?.startsWith("#/properties/") ? [value] : []));
  return {
    objections: ANSWER_FORMAT.test(text.squeezed) ? [] : objections,
    tools: listed.length > 0 ? listed.filter((name) => name !== undefined) : known,
    foreignTool: listed.includes(undefined) ? `tools[${listedIndices(text).at(-1)}]` : foreign,
    requestIndex: requestIndex(text),
    places: namedPlaces(text, targets),
    failedValues: failedValues(text),
    name: nameLimit(text),
    spellsName: /pattern|match|muststart|characters?(?:are|in)|invalidchar|alphanumeric/i.test(text.squeezed),
  };
}

/** Many messages open with "invalid schema", and then say what they mean. */
function withoutVague(objections: Objection[]): Objection[] {
  const precise = objections.filter(({ cause, by, keyword }) => cause !== "invalid-keyword" || by || keyword);
  return precise.some(({ cause }) => !["invalid-keyword", "tuple", "invalid-pattern"].includes(cause))
    ? precise
    : objections;
}

function objectionsBy(text: ErrorText, wordings: readonly RegExp[], known: Objection): Objection[] {
  const caught = wordings.flatMap((wording) => matchWording(text, wording) ?? []);
  const distinct = new Map(
    caught.map(({ keyword, type, value }) => [`${keyword} ${type} ${value}`, { keyword, type, value }]),
  );
  return [...distinct.values()].map((details) => ({ ...known, ...details }));
}

async function carriedObjections(text: ErrorText): Promise<Objection[]> {
  return (await loadAllStages()).flatMap((loaded) => {
    const { id, label, kind, version } = loaded;
    return allRules(loaded).flatMap((rule) =>
      objectionsBy(text, rule.errors ?? [], {
        cause: rule.cause,
        by: {
          rule: infoOf(rule),
          stage: { id, label, kind, version },
          rejectsResult: rule.result !== undefined,
        },
      }),
    );
  });
}

function generalObjections(text: ErrorText): Objection[] {
  if (!ON_TOPIC.test(text.squeezed)) return [];
  return CAUSE_IDS.flatMap((cause) => objectionsBy(text, CAUSES[cause].errors ?? [], { cause }));
}

function nameLimit({ squeezed }: ErrorText): Complaint["name"] {
  const [, limit] =
    /(?:maximumlength(?:of|is)?|atmost|lessthanorequalto|exceeds?|longerthan|\]\{[01],|maxlength:?)(\d+)/i.exec(
      squeezed,
    ) ?? [];
  const [, length] = /(?:withlength|but(?:was|is|got))(\d+)/i.exec(squeezed) ?? [];
  return limit === undefined
    ? undefined
    : { limit: Number(limit), length: length ? Number(length) : undefined };
}
