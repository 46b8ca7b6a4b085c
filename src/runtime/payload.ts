import { MAX_DEPTH } from "../engine/catalog/limits.ts";
import { firstSyntaxError } from "../engine/catalog/syntax/json-errors.ts";
import { createPositions } from "../engine/catalog/syntax/lines.ts";
import type { ExactJson } from "../engine/json/digits.ts";
import { digitsIn } from "../engine/json/parse.ts";
import { isObject, type Json, type JsonObject } from "../engine/json/value.ts";
import type { Parsed } from "./messages.ts";

/** Parses the arguments of a call, or a result, that the user typed. */
export function parsePayload(text: string, kind: "call" | "result" = "call"): Parsed<ExactJson<JsonObject>> {
  const reject = (offset: number, cause: string): Parsed<never> => {
    const position = createPositions(text)(offset);
    return {
      ok: false,
      problem: { position, message: `Line ${position.line}, column ${position.column}: ${cause}` },
    };
  };
  let value: Json;
  try {
    value = JSON.parse(text) as Json;
  } catch {
    const { offset, message } = firstSyntaxError(text);
    return reject(offset, message);
  }
  if (!isObject(value))
    return reject(0, `${kind === "call" ? "A call's arguments" : "A result"} must be a JSON object.`);
  return nestsDeeper(value, MAX_DEPTH)
    ? reject(0, `The ${kind} is nested deeper than the limit of ${MAX_DEPTH} levels.`)
    : { ok: true, value: { value, digits: digitsIn(text) } };
}

function nestsDeeper(value: Json, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => nestsDeeper(member, levels - 1));
}
