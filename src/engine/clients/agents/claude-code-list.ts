/** How Claude Code reads a `tools/list` result. */

import { isObject, type JsonObject, omit } from "../../json/value.ts";
import { NULL_MEMBER, UNTYPED_ROOT } from "../../rules/common-examples.ts";
import { claudeIssue, reported } from "../../rules/evidence.ts";
import { args, outputs } from "../../rules/examples.ts";
import { blockBadRoot, blockScalarProperties, listRejectedByReports } from "../sdk/list.ts";
import { memberProblems } from "../sdk/members.ts";
import { isSince, type RulePart, withDefaults } from "../stage.ts";
import { recorded, recordedSince, SDK_2_SINCE } from "./claude-code-evidence.ts";

const TOLERANT_SINCE = "2.1.349";

const listRejected = listRejectedByReports("claude-code/list-rejected", [
  recorded("2.1.190 to 2.1.348"),
  reported("trycua/cua/issues/2977", "2026-08"),
  reported("Wynelson94/longhand/issues/9", "2.1.147"),
  reported("Mearman/mcp-wayback-machine/issues/29", "2026-05"),
  claudeIssue(44364, "2026-04"),
]);

const BOOLEAN_REJECTED = {
  cause: "boolean-schema",
  advice: "Write `{}` for `true`.",
  evidence: [recorded("2.1.190 to 2.1.273")],
  versions: { added: "≤2.1.190", removed: SDK_2_SINCE },
} satisfies RulePart;

function withoutNulls(object: JsonObject): JsonObject {
  const nulls = Object.keys(object).filter((key) => object[key] === null);
  return nulls.length > 0 ? omit(object, ...nulls) : object;
}

export const LIST_RULES = withDefaults({ harm: "server-lost" }, [
  {
    ...listRejected,
    summary: `${listRejected.summary} From ${SDK_2_SINCE} on, an output schema may have any root.`,
    versions: { added: "≤2.1.190", changed: [SDK_2_SINCE], removed: TOLERANT_SINCE },
    output: (schema, view) => (isSince(view.stage, SDK_2_SINCE) ? undefined : blockBadRoot(schema, view)),
  },
  {
    id: "claude-code/boolean-list-rejected",
    ...BOOLEAN_REJECTED,
    title: "A top-level property whose schema is a boolean loses the server",
    examples: args(true, {}),
    tool: blockScalarProperties,
  },
  {
    id: "claude-code/output-list-rejected",
    ...BOOLEAN_REJECTED,
    title: "A boolean output property loses the server",
    examples: outputs(true, {}),
    output: blockScalarProperties,
  },
  {
    id: "claude-code/nulls-ignored",
    title: "A null member of a tool, or of its schema's root, counts as absent",
    ...recordedSince(TOLERANT_SINCE),
    examples: NULL_MEMBER,
    tool(schema, view) {
      const root = withoutNulls(schema);
      if (root !== schema || memberProblems(view.tool).length > 0) view.note("ignores members that are null");
      return root;
    },
  },
  {
    id: "claude-code/malformed-dropped",
    cause: "malformed-member",
    harm: "tool-lost",
    title: 'A tool is dropped over a root without `type: "object"`, or a member of the wrong kind',
    ...recordedSince(TOLERANT_SINCE),
    examples: UNTYPED_ROOT,
    tool(schema, view): undefined {
      blockBadRoot(schema, view);
      if (!view.tool.extras || memberProblems(view.tool).length === 0) return;
      const extras = { ...withoutNulls(view.tool.extras) };
      if (isObject(extras.annotations)) extras.annotations = withoutNulls(extras.annotations);
      const problems = memberProblems({ ...view.tool, extras });
      if (problems.length > 0) view.block(problems.join(", and "));
    },
  },
]);
