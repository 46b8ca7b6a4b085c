/** What MCP allows in a tool list. The SDKs' own zod schemas say the same, but loading them would slow every check. */

import { memoize } from "../../cache/memoize.ts";
import type { Tool } from "../../catalog/types.ts";
import { formatPath, type Path } from "../../json/pointer.ts";
import { getOwn, isObject, type Json, type JsonObject, jsonTypeOf } from "../../json/value.ts";
import { describeType } from "../../schema/types.ts";
import { code } from "../../text.ts";

/** Returns a clause for each problem in a value. The value is undefined where a member is missing. */
type Shape = (value: Json | undefined, path: Path) => string[];

function shape(words: string, fits: (value: Json) => boolean): Shape {
  return (value, path) => {
    if (value !== undefined && fits(value)) return [];
    const name = path.length > 0 ? code(formatPath(path)) : "it";
    if (value === undefined) return [`${name} is missing`];
    const found =
      typeof value === "object" && value ? describeType(jsonTypeOf(value)) : code(JSON.stringify(value));
    return [`${name} is ${found}, where it must be ${words}`];
  };
}

const text = shape("a string", (value) => typeof value === "string");
const flag = shape("`true` or `false`", (value) => typeof value === "boolean");
const anObject = shape("an object", isObject);
const anArray = shape("an array", Array.isArray);
const oneOf = (...values: string[]): Shape =>
  shape(values.map(code).join(" or "), (value) => values.includes(value as string));

const arrayOf =
  (item: Shape): Shape =>
  (value, path) =>
    Array.isArray(value)
      ? value.flatMap((each, index) => item(each, [...path, index]))
      : anArray(value, path);

function objectWith(members: Record<string, Shape>, required: string[] = []): Shape {
  return (value, path) => {
    if (!isObject(value)) return anObject(value, path);
    return Object.entries(members).flatMap(([name, member]) => {
      const given = getOwn(value, name);
      return given === undefined && !required.includes(name) ? [] : member(given, [...path, name]);
    });
  };
}

const TOOL_MEMBERS = {
  title: text,
  description: text,
  icons: arrayOf(
    objectWith({ src: text, mimeType: text, sizes: arrayOf(text), theme: oneOf("light", "dark") }, ["src"]),
  ),
  annotations: objectWith({
    title: text,
    readOnlyHint: flag,
    destructiveHint: flag,
    idempotentHint: flag,
    openWorldHint: flag,
  }),
  execution: objectWith({ taskSupport: oneOf("required", "optional", "forbidden") }),
  _meta: anObject,
};
/** Cached, since most clients ask it of the same tool. */
const toolProblems = memoize((members: JsonObject) => objectWith(TOOL_MEMBERS)(members, []));
export const rootProblems = objectWith({ properties: anObject, required: arrayOf(text) });
/** Lists the problems of an entry of `tools` that could not be read as a tool. */
export const entryProblems = objectWith(
  { name: text, inputSchema: anObject, outputSchema: anObject, ...TOOL_MEMBERS },
  ["name", "inputSchema"],
);
export const listProblems = objectWith({
  nextCursor: text,
  _meta: objectWith({
    progressToken: shape(
      "a string or an integer",
      (value) => typeof value === "string" || Number.isSafeInteger(value),
    ),
    "io.modelcontextprotocol/related-task": objectWith({ taskId: text }, ["taskId"]),
  }),
});

/** The problems of a tool's members, other than its name and schemas. */
export function memberProblems({ extras }: Tool): readonly string[] {
  return extras ? toolProblems(extras) : [];
}

/** The problem of an `outputSchema` that is not a schema, such as null. */
export function outputMemberProblems({ extras }: Tool): string[] {
  return extras?.outputSchema === undefined ? [] : anObject(extras.outputSchema, ["outputSchema"]);
}
