/** What clients find out about the content blocks of a result. */
import { isObject, type Json } from "../../json/value.ts";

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
