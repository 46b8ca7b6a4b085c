import { isObject, type JsonObject } from "../../json/value.ts";
import { NULL_MEMBER } from "../../rules/common-examples.ts";
import type { Evidence } from "../../rules/evidence.ts";
import type { ClientRule } from "../rule.ts";
import type { ViewDraft } from "../view-draft.ts";
import { SDK_TYPES } from "./evidence.ts";
import { entryFaults, listFaults, memberFaults, outputMemberFaults, rootFaults } from "./members.ts";
import { blockScalarProperties } from "./scalar-properties.ts";

export const LIST_REJECTED = "mcp-ts-sdk/list-rejected";

export function listRejected(major: 1 | 2): ClientRule {
  const checkRoot = (schema: JsonObject, view: ViewDraft): undefined => {
    if (schema.type !== "object") {
      view.because("root-not-object").block((at) => `${at} lacks \`type: "object"\``);
    }
    for (const fault of rootFaults(schema, view.inOutput ? "outputSchema" : "inputSchema")) {
      view.because("invalid-keyword").block(() => fault);
    }
    if (major === 1) blockScalarProperties(schema, view);
  };
  return {
    id: LIST_REJECTED,
    cause: "malformed-member",
    harm: "server-lost",
    title: "The whole tool list is rejected",
    summary:
      'The whole list is rejected over one input or output root without `type: "object"`, or one member of the wrong kind, such as `description: null`, `readOnlyHint: "true"` or `nextCursor: null`. 1.x also rejects a boolean top-level property.',
    advice: "Give that member the kind of value that MCP asks for, or leave it out where it is null.",
    errors: [/"path": \[ "tools", \d+/, /Invalid result for tools\/list/, /"path": \[ "nextCursor"/],
    evidence: [SDK_TYPES],
    examples: NULL_MEMBER,
    output: checkRoot,
    tool(schema, view): undefined {
      checkRoot(schema, view);
      const faults = memberFaults(view.tool);
      if (faults.length > 0) view.block(() => faults.join(", and "));
      view.inOutput = true;
      for (const fault of outputMemberFaults(view.tool)) view.block(() => fault);
      view.inOutput = false;
    },
    list: ({ extras = {}, malformed = [] }) => [
      ...listFaults(extras).map((fault) => ({ tool: null, cause: `the list's ${fault}` })),
      ...malformed.flatMap((entry) => {
        const tool = isObject(entry) && typeof entry.name === "string" ? entry.name : null;
        const [fault] = entryFaults(entry);
        return fault ? [{ tool, cause: `an entry of the list is no tool: ${fault}` }] : [];
      }),
    ],
  };
}

/** The same for an agent that is known only by reports. None has one reject a boolean input property, as 1.x does. */
export function listRejectedByReports(id: string, reports: Evidence[]): ClientRule {
  const { errors: _, ...rule } = listRejected(2);
  return {
    ...rule,
    id,
    summary:
      'Like the SDK\'s client, it rejects the whole list over a root without `type: "object"`, or a member of the wrong kind, such as `annotations: null`.',
    evidence: [...reports, { ...SDK_TYPES, grade: "source-read" }],
  };
}
