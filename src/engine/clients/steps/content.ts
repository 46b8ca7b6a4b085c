/** The steps by which clients read the content blocks of a result, and give them to a model. */
import { isObject, type Json, type JsonObject, listOf } from "../../json/value.ts";
import { tool } from "../../rules/examples.ts";
import type { RulePart } from "../stage.ts";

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
  advice:
    "Put the whole answer in `structuredContent` too, and declare any new key in the output schema. Only a tool with no output schema may leave it out.",
  examples: {
    ...tool(),
    flags: { result: { content: [{ type: "text", text: "It is due on Monday." }], ...STRUCTURED } },
    passes: IN_BOTH,
  },
} satisfies RulePart;

/** For a rule that gives the model `content`, and not `structuredContent`. */
export const CONTENT_ONLY = {
  cause: "split-answer",
  harm: "answer-lost",
  title: "The model is given `content` alone",
  advice: "Add the JSON of `structuredContent` to `content` as a text block, as the specification asks.",
  examples: { ...tool(), flags: { result: { content: [], ...STRUCTURED } }, passes: IN_BOTH },
} satisfies RulePart;

/** The member that each kind of block must have, as a string. An embedded resource has its own members. */
const MAIN_MEMBERS = new Map<Json | undefined, string>([
  ["text", "text"],
  ["image", "data"],
  ["audio", "data"],
  ["resource_link", "uri"],
]);

function isBlock(block: Json): boolean {
  if (!isObject(block)) return false;
  if (block.type === "resource") return isObject(block.resource);
  const member = MAIN_MEMBERS.get(block.type);
  return member !== undefined && typeof block[member] === "string";
}

/** Why a client that tolerates null members still cannot read `content`. Undefined if it can. */
export function contentProblem(content: Json | undefined): string | undefined {
  if (!Array.isArray(content)) return `\`content\` is ${content === undefined ? "missing" : "not an array"}`;
  const index = content.findIndex((block) => !isBlock(block));
  return index < 0 ? undefined : `\`content[${index}]\` is not a valid content block`;
}

/** How each format starts, in base64. */
const SIGNATURES = { iVBOR: "png", "/9j/": "jpeg", R0lGOD: "gif", UklGR: "webp" };

/** The media type of an image in base64, if it is one that model APIs take. */
export function imageTypeOf(data: string): string | undefined {
  const found = Object.entries(SIGNATURES).find(([start]) => data.startsWith(start));
  return found && `image/${found[1]}`;
}
