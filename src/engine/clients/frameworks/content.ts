import { isObject, type JsonObject } from "../../json/value.ts";
import { TEXT_RESULT } from "../../rules/common-examples.ts";
import { tool } from "../../rules/examples.ts";
import { listOf, type RulePart } from "../rule.ts";

export function blocksOf(result: JsonObject): JsonObject[] {
  return listOf(result.content).filter(isObject);
}

export const CONTENT_ADVICE = "Put all that the model needs in `content`, as the specification asks.";

/** For frameworks that pass on text and images, and write any other block as JSON text. */
export function asTextOrImage(block: JsonObject): JsonObject {
  if (block.type === "image") return block;
  return { type: "text", text: block.type === "text" ? (block.text ?? "") : JSON.stringify(block) };
}

const STRUCTURED = { structuredContent: { id: 7 } };
const IN_BOTH = { result: { content: [{ type: "text", text: '{"id":7}' }], ...STRUCTURED } };

/** For a rule that gives the model `structuredContent` in place of the text. */
export const ANSWER_IN_TEXT = {
  cause: "split-answer",
  harm: "answer-lost",
  title: "`structuredContent` replaces the text",
  advice: "Put the whole answer in `structuredContent` too, or send `content` alone.",
  examples: { ...tool(), flags: { result: { ...TEXT_RESULT, ...STRUCTURED } }, passes: IN_BOTH },
} satisfies RulePart;

/** For a rule that gives the model `content`, and not `structuredContent`. */
export const CONTENT_ONLY = {
  cause: "split-answer",
  harm: "answer-lost",
  title: "The model is given `content` alone",
  advice: "Add the JSON of `structuredContent` to `content` as a text block, as the specification asks.",
  examples: { ...tool(), flags: { result: { content: [], ...STRUCTURED } }, passes: IN_BOTH },
} satisfies RulePart;
