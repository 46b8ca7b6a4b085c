import type { CauseId } from "../causes/index.ts";
import type { JsonObject } from "../json/value.ts";
import {
  arg,
  args,
  closedObject,
  type Example,
  type Examples,
  input,
  NULL,
  NUMBER,
  object,
  output,
  STRING,
  tool,
} from "./examples.ts";

export const DRAFT_07 = "http://json-schema.org/draft-07/schema#";
export const STRINGS = { type: "array", items: STRING };
export const POINT = object({ x: NUMBER });
export const POINT_REF = { $ref: "#/$defs/Point" };
export const POINT_DEFS = { $defs: { Point: POINT } };
export const TEXT_RESULT = { content: [{ type: "text", text: "Done." }] };

const pattern = (source: string): JsonObject => ({ ...STRING, pattern: source });
const key = (name: string): Example => input(object({ [name]: STRING }));
const structured = (structuredContent: JsonObject): Example => ({
  result: { content: [], structuredContent },
});

export const UNTYPED = args({ description: "A point." }, POINT);
export const BOOLEAN_SCHEMA = args(true, STRING);
export const NO_ITEMS = args({ type: "array" }, STRINGS);
export const TUPLE = args({ type: "array", items: [STRING, STRING] }, STRINGS);
export const TYPE_LIST = args({ type: ["string", "null"] }, STRING);
export const NULL_BRANCH = args({ anyOf: [STRING, NULL] }, STRING);
export const INVALID_KEYWORD = args({ ...STRING, required: true }, STRING);
export const BOUND = args({ ...NUMBER, maximum: 10 }, NUMBER);
export const URI_FORMAT = args({ ...STRING, format: "uri" }, { ...STRING, format: "date-time" });
export const LOOKAHEAD = args(pattern("^(?!-)[a-z-]+$"), pattern("^[a-z][a-z-]*$"));
export const UNANCHORED = args(pattern("^a"), pattern("^a.*$"));
export const REF = args(POINT_REF, POINT, POINT_DEFS);
export const MAP = args({ type: "object", additionalProperties: STRING }, closedObject({ key: STRING }));
export const DANGLING_REF: Examples = { flags: arg(POINT_REF), passes: arg(POINT_REF, POINT_DEFS) };
export const DEFINITIONS_REF: Examples = {
  flags: arg({ $ref: "#/definitions/Point" }, { definitions: { Point: POINT } }),
  passes: arg(POINT_REF, POINT_DEFS),
};
export const BAD_KEY: Examples = { flags: key("ids[]"), passes: key("ids") };
export const BARE_ROOT: Examples = { flags: input({ type: "object" }), passes: tool() };
export const UNTYPED_ROOT: Examples = { flags: input({ properties: {} }), passes: tool() };
export const NULL_MEMBER: Examples = {
  flags: tool({ annotations: null }),
  passes: tool({ annotations: {} }),
};
export const ROOT_UNION: Examples = {
  flags: input({ type: "object", anyOf: [closedObject({ id: STRING }), closedObject({ url: STRING })] }),
  passes: input(object({ id: STRING, url: STRING })),
};
export const UNDECLARED_REQUIRED: Examples = {
  flags: arg(STRING, { required: ["valeu"] }),
  passes: arg(STRING),
};
export const NUMBER_AS_TEXT: Examples = {
  ...arg(NUMBER),
  flags: { call: { value: "8" } },
  passes: { call: { value: 8 } },
};
/** A result with this one block, against one with a short text. */
export function resultWith(block: JsonObject): Examples {
  return { ...tool(), flags: { result: { content: [block] } }, passes: { result: TEXT_RESULT } };
}
export const MISSING_RESULT: Examples = {
  ...output(POINT),
  flags: { result: TEXT_RESULT },
  passes: structured({ x: 1 }),
};
export const WRONG_RESULT: Examples = { ...MISSING_RESULT, flags: structured({ x: "1" }) };
/** For a harmless rule that applies to every result. */
export const ANY_RESULT: Examples = {
  flags: { ...output(POINT), result: { ...TEXT_RESULT, structuredContent: { x: 1 } } },
};

/** The examples of a rule that has none of its own, by its cause. */
export const CAUSE_EXAMPLES: Partial<Record<CauseId, Examples>> = {
  "advanced-pattern": LOOKAHEAD,
  "array-without-items": NO_ITEMS,
  "bare-object": BARE_ROOT,
  "boolean-schema": BOOLEAN_SCHEMA,
  "client-habit": { flags: tool() },
  "dangling-ref": DANGLING_REF,
  "dropped-keyword": BOUND,
  "empty-enum-value": args({ ...STRING, enum: ["", "a"] }, { ...STRING, enum: ["none", "a"] }),
  "invalid-keyword": INVALID_KEYWORD,
  "malformed-member": NULL_MEMBER,
  "malformed-result": { ...tool(), flags: { result: { content: "Done." } }, passes: { result: TEXT_RESULT } },
  "open-root": {
    flags: input(object({}, { additionalProperties: STRING })),
    passes: input(closedObject({ key: STRING })),
  },
  "property-name": BAD_KEY,
  "result-mismatch": WRONG_RESULT,
  "root-not-object": UNTYPED_ROOT,
  "root-union": ROOT_UNION,
  "structured-missing": MISSING_RESULT,
  tuple: TUPLE,
  "type-list": TYPE_LIST,
  "undeclared-required": UNDECLARED_REQUIRED,
  "unfollowed-ref": REF,
  "unknown-format": URI_FORMAT,
  untyped: UNTYPED,
};
