import type { JsonObject } from "../../json/value.ts";
import { UNEVALUATED } from "../../schema/keywords.ts";
import { ValidationRun } from "../../schema/validation/validation.ts";
import { type Assertion, reject } from "../zod/assertion.ts";
import type { ParseContext } from "../zod/internals.ts";

/** Shared by a whole parse, so that each level of a recursive value does not validate its children again. */
const VALIDATION = Symbol("validation");

/** Validates the subschema with the reference validator. The reader has warned about each such subschema. */
export function unevaluatedAssertions(node: JsonObject): Assertion[] {
  if (UNEVALUATED.every((keyword) => node[keyword] === undefined)) return [];
  return [
    (input, payload, context: ParseContext & { [VALIDATION]?: ValidationRun }) => {
      // zod has already reported the problem, with its path.
      if (payload.issues.length > 0) return;
      context[VALIDATION] ??= new ValidationRun({ danglingRefs: "any" });
      for (const { path, message } of context[VALIDATION].verdict(node, input).issues)
        reject(payload, input, `This ${message}`, path);
    },
  ];
}
