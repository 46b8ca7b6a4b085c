/** Whether the model gets a result's answer, which may be in `content`, in `structuredContent` or in both. */
import { isObject, type Json, type JsonObject, jsonEqual, omit, tryParseJson } from "../../json/value.ts";
import { code } from "../../text.ts";
import { blocksOf } from "./content.ts";

const WORD = /[\p{L}\p{N}]+/gu;

/** The words and numbers in a value. JSON text is parsed, so that its layout and escapes do not count. */
function wordsIn(value: Json, words = new Set<string>()): Set<string> {
  // A parse that fails is slow, and a result may have thousands of strings.
  const mayBeJson = typeof value === "string" && (/^\s*[[{"]/.test(value) || !Number.isNaN(Number(value)));
  const parsed = mayBeJson ? tryParseJson(value) : undefined;
  if (parsed !== undefined) wordsIn(parsed, words);
  else if (Array.isArray(value)) for (const item of value) wordsIn(item, words);
  else if (isObject(value)) for (const entry of Object.entries(value)) wordsIn(entry, words);
  else for (const word of String(value).toLowerCase().match(WORD) ?? []) words.add(word);
  return words;
}

const lacks = (known: Set<string>, part: Json): boolean =>
  [...wordsIn(part)].some((word) => !known.has(word));

/** The words of a summary such as "Found 2 samples", which adds no fact to its data. */
const FILLER =
  /^(?:found|returned|listed|retrieved|fetched|showing|matching|total|results?|items?|rows?|here|is|are|the|of|an?|ok|done|success(?:ful(?:ly)?)?)$/;

/** True if a text only counts or names the data. */
function isSummary(text: Json, data: Json, known: Set<string>): boolean {
  const counts = [data, ...Object.values(data ?? {})]
    .filter(Array.isArray)
    .flatMap(({ length }) => (length > 0 ? `${length}` : ["0", "no", "none"]));
  const isKnown = (word: string): boolean =>
    [word, `${word}s`, word.replace(/s$/, "")].some((form) => known.has(form));
  return [...wordsIn(text)].every((word) => isKnown(word) || counts.includes(word) || FILLER.test(word));
}

/** A clause on which part of the answer `given` lacks. Undefined if it has all of it. */
export function lostAnswer(result: JsonObject, given: Json): string | undefined {
  const { structuredContent } = result;
  if (structuredContent === undefined || structuredContent === null) return undefined;
  const known = wordsIn(given);
  const blocks = blocksOf(result);
  if (blocks.some(({ text }) => text && !isSummary(text, structuredContent, known)))
    return "gives the model `structuredContent` in place of the text, which says more. That text never reaches the model";
  // A text beside `structuredContent` may say the same in other words, so only an empty one is certainly a loss.
  if (blocks.every(({ text }) => text === "") && lacks(known, structuredContent))
    return "gives the model `content` alone, which is empty. The answer in `structuredContent` never reaches the model";
  return undefined;
}

export const AS_TEXT_BLOCK =
  'Return the data as a text block: `{ content: [{ type: "text", text: JSON.stringify(data) }] }`.';

const RESULT_MEMBERS = ["content", "isError", "_meta", "resultType", "task"];

/** The verdict's words if `given` lacks data that is in no member of MCP's, as when a handler returns it bare. */
export function strayAnswer(
  result: JsonObject,
  given: Json,
): { message: string; advice: string } | undefined {
  const { content, structuredContent, resultType = "complete" } = result;
  if (structuredContent !== undefined || resultType !== "complete") return undefined;
  const stray = omit(result, ...RESULT_MEMBERS);
  const misspelt = Object.keys(stray).find((key) => /^structured_?(?:content|output|data)$/i.test(key));
  if (!(misspelt || jsonEqual(content, [])) || !lacks(wordsIn(given), stray)) return undefined;
  // A bare value's keys may be private, so they are not named.
  const where = misspelt
    ? `in ${code(misspelt)}, which MCP does not have`
    : "outside `content`, which is empty";
  return {
    message: `The result has its data ${where}, so the model never gets it.`,
    advice: misspelt
      ? "Name that member `structuredContent`, and put its JSON in `content` too."
      : AS_TEXT_BLOCK,
  };
}
