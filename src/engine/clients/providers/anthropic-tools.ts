import { TUPLE } from "../../rules/common-examples.ts";
import { cite, claudeIssue, type Evidence, reported } from "../../rules/evidence.ts";
import { blockBadKeys, blockInvalid, DRAFT_ADVICE, nameLimit, rejections } from "../rejections.ts";
import type { Stage } from "../stage.ts";

export const TOOL_TYPE = cite(
  "source-read",
  "anthropics/anthropic-sdk-python/blob/052d9dd9271d6ddf3f6640b105e410f1c2e2690e/src/anthropic/types/tool_param.py",
  "the API's own types",
);

const RULES = rejections([
  {
    id: "anthropic/tool-name",
    ...nameLimit(128),
    errors: [/tools\.\d+\.(?:custom\.)?name: String should (?:match|have at most)/],
    evidence: [reported("anomalyco/opencode/issues/3354", "2025-10")],
  },
  {
    id: "anthropic/property-key",
    cause: "property-name",
    title: "A top-level key that is not 1 to 64 letters, digits, `_`, `.` or `-` fails the request",
    errors: [/Property keys should match pattern/],
    evidence: [
      claudeIssue(79418, "2026", "maintainer-reproduced"),
      reported("microsoft/vscode/issues/263604", "through VS Code, 2025-08"),
    ],
    tool: blockBadKeys,
  },
  {
    id: "anthropic/invalid-2020-12",
    cause: "invalid-keyword",
    title: "A schema that is not valid 2020-12, such as one with a draft-07 tuple, fails the request",
    advice: DRAFT_ADVICE,
    errors: [/input_schema: JSON schema is invalid/],
    evidence: [
      TOOL_TYPE,
      claudeIssue(586, "since 2025-03"),
      reported("Dokploy/mcp/issues/74", "version unknown"),
      reported("afrise/MCPSharp/issues/9", "through Cursor, 2025-02"),
    ],
    examples: TUPLE,
    tool: (_, view) => blockInvalid(view, "2020-12"),
  },
]);

export const anthropicTools: Stage = {
  label: "Anthropic API",
  kind: "provider",
  version: "2026",
  about:
    "Only the checks that a tool from Claude Code can still fail. That stage says how Claude writes calls.",
  rules: RULES,
  // It changes no call, so it takes nothing from the certainty of the other stage.
  certainty: "observed",
};

const SEEN_IN_DESKTOP: Record<string, Evidence> = {
  "anthropic/property-key": claudeIssue(24272, "through Claude Desktop, 2026-02"),
  "anthropic/invalid-2020-12": reported("KelvinTegelaar/CIPP/issues/6133", "through Claude Desktop, 2026-06"),
};

export const anthropicDesktop: Stage = {
  ...anthropicTools,
  about:
    "Only the checks that a tool from Claude Desktop is reported to fail. Each has one report, so it gives a warning.",
  rules: RULES.flatMap((rule) => {
    const report = SEEN_IN_DESKTOP[rule.id];
    return report ? { ...rule, evidence: [report] } : [];
  }),
};
