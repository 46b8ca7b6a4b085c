import { MAX_DEPTH } from "../engine/catalog/limits.ts";
import { firstSyntaxError } from "../engine/catalog/syntax/json-errors.ts";
import { createPositions } from "../engine/catalog/syntax/lines.ts";
import { CatalogError } from "../engine/catalog/types.ts";
import type { ExactJson } from "../engine/json/digits.ts";
import { digitsIn } from "../engine/json/parse.ts";
import { isObject, type JsonObject, nestsDeeper, tryParseJson } from "../engine/json/value.ts";
import type { Parsed } from "./messages.ts";

const SUBJECTS = { call: "A call's arguments", result: "A result", schema: "A tool's schema" };

/** Parses the arguments of a call, a result or a schema that the user typed. */
export function parsePayload(
  text: string,
  kind: keyof typeof SUBJECTS = "call",
): Parsed<ExactJson<JsonObject>> {
  const reject = (offset: number, cause: string): Parsed<never> => {
    const { message, position } = new CatalogError(cause, createPositions(text)(offset));
    return { ok: false, problem: { position, message } };
  };
  const value = tryParseJson(text);
  if (value === undefined) {
    const { offset, message } = firstSyntaxError(text, 0);
    return reject(offset, message);
  }
  if (!isObject(value)) return reject(0, `${SUBJECTS[kind]} must be a JSON object.`);
  return nestsDeeper(value, MAX_DEPTH)
    ? reject(0, `The ${kind} is nested deeper than the limit of ${MAX_DEPTH} levels.`)
    : { ok: true, value: { value, digits: digitsIn(text) } };
}
