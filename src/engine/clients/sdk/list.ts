/** What MCP allows in a tool list. The SDKs' own zod schemas say the same, but loading them would slow every check. */

import { memoize } from "../../cache/memoize.ts";
import type { Tool } from "../../catalog/types.ts";
import { formatPath, joinPointer, type Path } from "../../json/pointer.ts";
import { getOwn, isObject, type Json, type JsonObject, jsonTypeOf } from "../../json/value.ts";
import { type Evidence, SDK_TYPES } from "../../rules/evidence.ts";
import { describeType } from "../../schema/types.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import type { ViewDraft } from "../drafts.ts";
import type { ClientRule } from "../stage.ts";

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
const entryProblems = objectWith(
  { name: text, inputSchema: anObject, outputSchema: anObject, ...TOOL_MEMBERS },
  ["name", "inputSchema"],
);
const listProblems = objectWith({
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

export const LIST_REJECTED = "mcp-ts-sdk/list-rejected";

export function blockBadRoot(schema: JsonObject, view: ViewDraft): undefined {
  if (schema.type !== "object")
    view.block((at) => `${at} lacks \`type: "object"\``, { cause: "root-not-object" });
  for (const problem of rootProblems(schema, [view.inOutputSchema ? "outputSchema" : "inputSchema"]))
    view.block(problem, { cause: "invalid-keyword" });
}

/** The parts of a rule that rejects the list where that major version of the SDK's client does. */
export function listCheck(major: 1 | 2): Omit<ClientRule, "id"> {
  const checkRoot = (schema: JsonObject, view: ViewDraft): undefined => {
    blockBadRoot(schema, view);
    if (major === 1) blockScalarProperties(schema, view);
  };
  return {
    cause: "malformed-member",
    harm: "server-lost",
    title: "The whole tool list is rejected",
    advice: "Give that member the kind of value that MCP asks for, or leave it out where it is null.",
    output: checkRoot,
    tool(schema, view): undefined {
      checkRoot(schema, view);
      const problems = memberProblems(view.tool);
      if (problems.length > 0) view.block(problems.join(", and "));
      view.inOutputSchema = true;
      for (const problem of outputMemberProblems(view.tool)) view.block(problem);
      view.inOutputSchema = false;
    },
    list: ({ extras = {}, malformed = [] }) => [
      ...listProblems(extras, []).map((problem) => ({ tool: null, cause: `the list's ${problem}` })),
      ...malformed.flatMap((entry) => {
        const tool = isObject(entry) && typeof entry.name === "string" ? entry.name : null;
        const [problem] = entryProblems(entry, []);
        return problem ? [{ tool, cause: `an entry of the list is not a tool: ${problem}` }] : [];
      }),
    ],
  };
}

export function listRejected(major: 1 | 2): ClientRule {
  return {
    id: LIST_REJECTED,
    ...listCheck(major),
    summary:
      'The cause is an input or output root without `type: "object"`, or a member of the wrong kind, such as `description: null`, `readOnlyHint: "true"` or `nextCursor: null`. 1.x also rejects a boolean top-level property.',
    errors: [/"path": \[ "tools", \d+/, /Invalid result for tools\/list/, /"path": \[ "nextCursor"/],
    evidence: [SDK_TYPES],
  };
}

/** `listRejected` for an agent known only from bug reports. Like SDK 2.x, it accepts a boolean input property. */
export function listRejectedByReports(id: string, reports: Evidence[]): ClientRule {
  return {
    ...listCheck(2),
    id,
    summary:
      'As in the SDK\'s client, the cause is a root without `type: "object"`, or a member of the wrong kind, such as `annotations: null`.',
    evidence: [...reports, { ...SDK_TYPES, grade: "source-read" }],
  };
}

/** Rejects each top-level property whose schema is not an object or an array, as SDK 1.x does. 2.x accepts any. */
export function blockScalarProperties(schema: JsonObject, view: ViewDraft): undefined {
  for (const [name, property] of Object.entries(propertiesOf(schema))) {
    if (typeof property === "object" && property !== null) continue;
    view.block(`the ${view.inOutputSchema ? "output " : ""}schema of ${code(name)} is not an object`, {
      cause: typeof property === "boolean" ? "boolean-schema" : "invalid-keyword",
      pointer: joinPointer("/properties", name),
    });
  }
}
