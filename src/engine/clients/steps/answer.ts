/** Whether the model gets a result's answer, which may be in `content`, in `structuredContent` or in both. */
import { isObject, type Json, type JsonObject, jsonEqual, omit, tryParseJson } from "../../json/value.ts";
import { codeList } from "../../text.ts";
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

/** A clause on which part of the answer `given` lacks. Undefined if it has all of it. */
export function lostAnswer(result: JsonObject, given: Json): string | undefined {
  const { structuredContent } = result;
  if (structuredContent === undefined || structuredContent === null) return undefined;
  const known = wordsIn(given);
  const isLost = (part: Json): boolean => [...wordsIn(part)].some((word) => !known.has(word));
  const blocks = blocksOf(result);
  if (blocks.some(({ text }) => text && isLost(text)))
    return "gives the model `structuredContent` in place of the text, which says more. That text never reaches the model";
  // A text beside `structuredContent` may say the same in other words, so only an empty one is certainly a loss.
  if (blocks.every(({ text }) => text === "") && isLost(structuredContent))
    return "gives the model `content` alone, which is empty. The answer in `structuredContent` never reaches the model";
  return undefined;
}

export const AS_TEXT_BLOCK =
  'Return the data as a text block: `{ type: "text", text: JSON.stringify(data) }`.';

const RESULT_MEMBERS = ["content", "isError", "_meta", "resultType", "task"];

/** A sentence on data that is only in a result's own members, as when a handler returns it bare, and that `given` lacks. */
export function strayAnswer(result: JsonObject, given: Json): string | undefined {
  const { content, structuredContent, resultType = "complete" } = result;
  if (!jsonEqual(content, []) || structuredContent !== undefined || resultType !== "complete")
    return undefined;
  const stray = omit(result, ...RESULT_MEMBERS);
  const known = wordsIn(given);
  if ([...wordsIn(stray)].every((word) => known.has(word))) return undefined;
  return `The result has ${codeList(Object.keys(stray))} beside an empty \`content\`, but MCP has no such member, so the model gets no answer.`;
}
