import type { Tool } from "../catalog/types.ts";
import { canonicalJson, isObject, type JsonObject, tryParseJson } from "../json/value.ts";
import { uniqueBy } from "../lists.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { variantFor } from "./value-path.ts";

/** Each unclosed brace costs a scan to the end of the text, so the search stops after this many. */
const MAX_UNCLOSED = 200;
const STRING = /"(?:[^"\\]|\\.)*"/gs;

/** The calls that a tool's author wrote down: the schema's `examples`, then JSON in its descriptions. */
export function documentedCalls(tool: Tool, root: MergedSchema): JsonObject[] {
  const { examples, description } = tool.inputSchema;
  const written = [tool.description, description]
    .flatMap((text) => (typeof text === "string" ? objectsIn(text) : []))
    .map((object) => (object.name === tool.name && isObject(object.arguments) ? object.arguments : object))
    .filter((object) => looksLikeCall(object, root));
  const calls = [...(Array.isArray(examples) ? examples.filter(isObject) : []), ...written];
  return uniqueBy(calls, canonicalJson);
}

/** Tells a call from other JSON in a description, such as a result, by how well its keys match the tool's. */
function looksLikeCall(object: JsonObject, root: MergedSchema): boolean {
  const variant = variantFor(root, object);
  const keys = Object.keys(object);
  if (!variant || keys.length === 0) return false;
  const known = keys.filter((key) => variant.keys.includes(key)).length;
  const { required } = variant;
  const given = required.filter((key) => keys.includes(key)).length;
  if (known === keys.length) return given * 2 >= required.length;
  return given > 0 && given === required.length && known * 2 > keys.length;
}

function objectsIn(text: string): JsonObject[] {
  const objects: JsonObject[] = [];
  const opening = /\{\s*"/g;
  for (let unclosed = 0; unclosed < MAX_UNCLOSED; ) {
    const start = opening.exec(text)?.index;
    if (start === undefined) break;
    const end = closingBrace(text, start);
    if (end === undefined) {
      unclosed++;
      continue;
    }
    // Skip the whole object even if it does not parse: an object inside it is an argument, not a call.
    opening.lastIndex = end;
    // Authors break lines inside the strings of an example.
    const value = tryParseJson(
      text.slice(start, end).replace(STRING, (each) => each.replaceAll("\n", "\\n")),
    );
    if (isObject(value)) objects.push(value);
  }
  return objects;
}

function closingBrace(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += Number(character === "\\");
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) return at + 1;
  }
  return undefined;
}
