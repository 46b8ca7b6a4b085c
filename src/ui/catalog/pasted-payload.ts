import type { Direction } from "../../case/case.ts";
import { jsonDocuments } from "../../engine/catalog/syntax/json-documents.ts";
import type { Tool } from "../../engine/catalog/types.ts";
import { digitsBelow } from "../../engine/json/digits.ts";
import { valueAt } from "../../engine/json/pointer.ts";
import { isObject, type Json, tryParseJson } from "../../engine/json/value.ts";
import { fromEntry } from "../../runtime/entries.ts";
import { currentResults } from "../compute/results.ts";
import { showsTool } from "../layout/scope.ts";
import { caseStore } from "../state/case-store.ts";
import { printJson } from "../widgets/print-json.ts";

/** A pasted call or result, without its envelope. */
export interface PastedPayload {
  direction: Direction;
  text: string;
  /** The names of the tools that fit it best. */
  tools: string[];
  /** Why the user must choose the tool. Absent if the first of `tools` is certain. */
  doubt?: string;
}

/** Where a message holds a call or a result: in JSON-RPC, in OpenAI's tool call, or with no envelope. */
const ENVELOPES = ["/params", "/result", "/function", ""];
const RESULT_KEY = /^(?:content|isError|resultType|_?meta)$/;

/** Finds the call or result in a text or log. The tool on screen wins a tie. Rejects broken JSON. */
export async function findPayload(text: string): Promise<PastedPayload | undefined> {
  const tools = currentResults().tools.map(fromEntry);
  if (tools.length === 0) return undefined;
  const shown = showsTool(caseStore.getState()) ? tools[currentResults().toolIndex] : undefined;
  const fit = (direction: Direction, value: Json | undefined, inner: string): PastedPayload => {
    const scores = tools.map((tool) => knownShare(tool[`${direction}Schema`], value));
    const top = Math.max(...scores);
    const best = tools.filter((_, index) => scores[index] === top).map(({ name }) => name);
    if (shown && best.includes(shown.name)) return { direction, text: inner, tools: [shown.name] };
    const doubt = top > 0 ? "It fits several tools equally well." : "Its properties do not show the tool.";
    return { direction, text: inner, tools: best, ...(best.length > 1 && { doubt }) };
  };
  const whole = tryParseJson(text);
  if (shown && knownShare(shown.inputSchema, whole) === 1) return fit("input", whole, text);

  const { root, digits } = jsonDocuments(text).documents.at(-1) ?? {};
  const message = root?.value ?? null;
  const textAt = (pointer: string): string => {
    const value = valueAt(message, pointer) ?? {};
    return typeof value === "string" ? value : printJson(value, digitsBelow(digits, pointer)).text;
  };
  for (const pointer of ENVELOPES) {
    const value = valueAt(message, pointer);
    if (!isObject(value)) continue;
    // A tool may have an argument `content` too.
    const isResult = Array.isArray(value.content) && Object.keys(value).every((key) => RESULT_KEY.test(key));
    if (isResult || "structuredContent" in value)
      return fit("output", value.structuredContent, textAt(pointer));
    if (typeof value.name !== "string" || !("arguments" in value || pointer === "/params")) continue;
    const call = fit("input", value.arguments, textAt(`${pointer}/arguments`));
    // A client may put the server's name in front, as in `mcp__notes__search`.
    const names = [value.name, value.name.split("__").at(-1)];
    const name = names.find((each) => tools.some((tool) => tool.name === each));
    if (name) return { direction: "input", text: call.text, tools: [name] };
    return { ...call, doubt: `It names \`${value.name}\`, and this catalog has no such tool.` };
  }
  const isArguments = tools.some((tool) => knownShare(tool.inputSchema, whole) > 0.5);
  return isArguments ? fit("input", whole, text) : undefined;
}

/** The share of a value's keys that a schema declares. Validity must not count: users paste what was rejected. */
function knownShare(schema: Tool["outputSchema"], value: Json | undefined): number {
  const [properties, keys] = [schema?.properties, isObject(value) ? Object.keys(value) : []];
  if (!isObject(properties) || keys.length === 0) return 0;
  return keys.filter((key) => Object.hasOwn(properties, key)).length / keys.length;
}
