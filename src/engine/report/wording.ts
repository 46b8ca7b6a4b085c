import { formatPath, type Path } from "../json/pointer.ts";
import { type Json, jsonTypeOf } from "../json/value.ts";
import { describeType } from "../schema/types.ts";

const MAX_CODE_LENGTH = 80;

/** A user's text as a code span that it cannot break out of. */
export function code(text: string): string {
  const short = text.length > MAX_CODE_LENGTH ? `${text.slice(0, MAX_CODE_LENGTH - 1)}…` : text;
  return `\`${short.replaceAll("`", "'").replace(/\s/g, " ") || '""'}\``;
}

/** A place in a call, to stand in a sentence. */
export function subject(path: Path): string {
  return path.length > 0 ? code(formatPath(path)) : "the top level";
}

/** A scalar as itself, anything larger by its type. */
export function describeValue(value: Json): string {
  return typeof value === "object" && value !== null
    ? describeType(jsonTypeOf(value))
    : code(JSON.stringify(value));
}

export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}${/[.!?]$/.test(clause) ? "" : "."}`;
}

/** Lets one finding speak for `others` like it. */
export function withOthers(message: string, others: number): string {
  if (others === 0) return message;
  return `${message.replace(/\.$/, "")} (and likewise in ${others} more ${others > 1 ? "places" : "place"}).`;
}
