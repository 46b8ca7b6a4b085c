import { joinPointer } from "../../json/pointer.ts";
import { isObject, type JsonObject } from "../../json/value.ts";
import { type Evidence, SDK_TYPES } from "../../rules/evidence.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import type { ViewDraft } from "../drafts.ts";
import type { ClientRule } from "../stage.ts";
import {
  entryProblems,
  listProblems,
  memberProblems,
  outputMemberProblems,
  rootProblems,
} from "./members.ts";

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
