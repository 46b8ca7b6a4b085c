import { isObject, type JsonObject } from "../../json/value.ts";
import { ANY_RESULT } from "../../rules/common-examples.ts";
import { HARMLESS, listOf } from "../rule.ts";

export function blocksOf(result: JsonObject): JsonObject[] {
  return listOf(result.content).filter(isObject);
}

export const CONTENT_ADVICE = "Put all that the model needs in `content`, as the specification asks.";

/** For frameworks that pass on text and images, and write any other block as JSON text. */
export function asTextOrImage(block: JsonObject): JsonObject {
  if (block.type === "image") return block;
  return { type: "text", text: block.type === "text" ? (block.text ?? "") : JSON.stringify(block) };
}

export const CONTENT_ONLY = {
  ...HARMLESS,
  title: "The model is given `content` alone",
  advice: CONTENT_ADVICE,
  examples: ANY_RESULT,
};
