import type { JsonObject } from "../../json/value.ts";
import { UNEVALUATED } from "../../schema/keywords.ts";
import { ValidationRun } from "../../schema/validation/validation.ts";
import { type Assertion, reject } from "../zod/assertion.ts";
import type { ParseContext } from "../zod/internals.ts";

/** One for a whole parse, so that each level of a recursive value does not judge all below it again. */
const VALIDATION = Symbol("validation");

/** Hands the subschema to the reference validator. The reader has warned of each such place. */
export function unevaluatedAssertions(node: JsonObject): Assertion[] {
  if (UNEVALUATED.every((keyword) => node[keyword] === undefined)) return [];
  return [
    (input, payload, context: ParseContext & { [VALIDATION]?: ValidationRun }) => {
      // Whatever is wrong has been said in zod's words, with its path.
      if (payload.issues.length > 0) return;
      context[VALIDATION] ??= new ValidationRun({ danglingRefs: "any" });
      for (const { path, message } of context[VALIDATION].verdict(node, input).issues)
        reject(payload, input, `This ${message}`, path);
    },
  ];
}
