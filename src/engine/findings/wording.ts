import { formatPath, type Path } from "../json/pointer.ts";
import { type Json, jsonTypeOf } from "../json/value.ts";
import { describeType } from "../schema/types.ts";
import { code } from "../text.ts";

/** A location in a call, as the subject of a sentence. */
export function subject(path: Path): string {
  return path.length > 0 ? code(formatPath(path)) : "the top level";
}

/** A value for a message: a scalar as its JSON, and an object or array as its type. */
export function describeValue(value: Json): string {
  return typeof value === "object" && value !== null
    ? describeType(jsonTypeOf(value))
    : code(JSON.stringify(value));
}
