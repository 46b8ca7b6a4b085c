import { memoize } from "../../cache/memoize.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { propertiesOf, walkSchema } from "../../schema/walk.ts";
import type { CallDraft } from "../call-draft.ts";
import { isTypeless } from "../keywords.ts";
import type { Certainty } from "../types.ts";

/** For a provider: a call is `unknown` if the schema has a subschema that its documentation does not cover. */
export function unknownWhere(isUndocumented: (node: Json) => boolean): (call: CallDraft) => Certainty {
  const hasUndocumented = memoize((schema: JsonObject) => {
    let found =
      schema.type !== "object" || Object.keys(propertiesOf(schema)).some((key) => /[^\w.-]/.test(key));
    walkSchema(schema, (node, pointer) => {
      found ||= pointer !== "" && !pointer.endsWith("/additionalProperties") && isUndocumented(node);
    });
    return found;
  });
  return (call) => (hasUndocumented(call.tool.inputSchema) ? "unknown" : "inferred");
}

export function lacksType(node: Json): boolean {
  return !isObject(node) || isTypeless(node);
}
