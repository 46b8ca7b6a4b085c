import type { JsonObject } from "../../json/value.ts";
import { UNEVALUATED } from "../../schema/keywords.ts";
import { validateNode } from "../../schema/validator.ts";
import { type Assertion, refuse } from "../zod/assertion.ts";

/** Hands the subschema to the reference validator. The reader has warned of each such place. */
export function unevaluatedAssertions(node: JsonObject): Assertion[] {
  if (UNEVALUATED.every((keyword) => node[keyword] === undefined)) return [];
  return [
    (input, payload) => {
      // Whatever is wrong has been said in zod's words, with its path.
      if (payload.issues.length > 0) return;
      for (const { path, message } of validateNode(node, input, { danglingRefs: "any" }).issues)
        refuse(payload, input, `This ${message}`, path);
    },
  ];
}
