import { isObject } from "../../json/value.ts";
import { claudeIssue, reported } from "../../rules/evidence.ts";
import { names } from "../../rules/examples.ts";
import { code } from "../../text.ts";
import { listRejectedByReports } from "../sdk/list.ts";
import { eachArgument, type Stage, withDefaults } from "../stage.ts";
import { predictArguments } from "../steps/json-text.ts";
import { replaceInvalid } from "../steps/names.ts";

const RULES = withDefaults({ harm: "tool-lost" }, [
  listRejectedByReports("cursor/list-rejected", [
    claudeIssue(10030, "2025-10"),
    claudeIssue(10031, "2025-10"),
    reported("MervinPraison/PraisonAI/issues/3111", "2026-07"),
  ]),
  {
    id: "cursor/long-name",
    cause: "tool-name",
    title: "A tool is dropped if its name and the server's together are over about 60 characters",
    advice: "Shorten the name of the tool or of the server.",
    errors: [/combined server and tool name length.{0,12}exceeds/],
    evidence: [
      reported("awslabs/mcp/issues/1283", "1.6.14"),
      reported("ComposioHQ/composio/issues/2788", "2026-02"),
    ],
    examples: names("x".repeat(60)),
    tool(_, view): undefined {
      const length = view.serverName.length + view.name.length;
      if (length > 60) view.block(`its name and the server's have ${length} characters, over 60`);
    },
  },
  {
    id: "cursor/renamed-call",
    cause: "tool-name",
    harm: "call-broken",
    title: "A tool with a dot in its name is called by another name",
    summary:
      "A dot becomes `_`, and the call goes to the server under that name. The other characters that providers reject are assumed to do the same.",
    advice: "Use only letters, digits, `_` and `-` in the name.",
    evidence: [reported("gemini-cli-extensions/workspace/issues/168", "2026-01")],
    examples: names("docs.find", "docs_find"),
    name: (name) => replaceInvalid(name),
    tool(_, view): undefined {
      if (view.name !== view.tool.name)
        view.report(`calls this tool as ${code(view.name)}, which the server does not have`);
    },
    call: (call) => call.rejectIfPredicted(),
  },
  {
    id: "cursor/bracket-key",
    cause: "property-name",
    title: "A key with a bracket breaks the tool",
    summary: "A top-level key must not have `[`. Nested keys pass.",
    errors: [/(?:parameter|property|key).{0,120}contains invalid characters/],
    evidence: [reported("https://forum.cursor.com/t/130573", "version unknown")],
    tool: eachArgument(
      (_, view, key) => key.includes("[") && view.block((at) => `the key ${at} has a bracket`),
    ),
  },
  {
    id: "cursor/type-list-refused",
    cause: "type-list",
    harm: "call-broken",
    title: "A list of types used to fail the call",
    summary:
      "In 2025, Cursor rejected any value for a top-level property whose `type` is a list. Whether later versions do is unknown.",
    advice:
      "To support those versions too, give the property one `type`, and let it be left out in place of null.",
    errors: [/Invalid type for parameter '[^']+' in tool/, /Parameter '[^']+' must be of type \w+,\w+/],
    evidence: [
      reported("pansila/mcp_server_gdb/issues/28", "2025-04"),
      reported("cursor/cursor/issues/3778", "2025-11"),
    ],
    versions: { removed: "unknown" },
    tool: predictArguments(
      (schema) => isObject(schema) && Array.isArray(schema.type),
      (at) => `rejected calls with ${at} in 2025, because its \`type\` is a list`,
    ),
  },
]);

export const cursor: Stage = {
  label: "Cursor",
  kind: "agent",
  version: "as reported to 2026-07",
  about:
    "Little is known beyond these reports. It passes schemas on to the provider of the chosen model, whose errors users see.",
  rules: RULES,
  certainty: "unknown",
};
