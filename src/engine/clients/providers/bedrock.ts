import { cite, reported } from "../../rules/evidence.ts";
import { names, tool } from "../../rules/examples.ts";
import { code } from "../../text.ts";
import { because, MAY_REJECT } from "../drafts.ts";
import { DEFAULT_SERVER_NAME } from "../ids.ts";
import { nameLimit, rejections } from "../rejections.ts";
import type { Stage } from "../stage.ts";
import { ROOT_NOT_OBJECT } from "./parts.ts";

const DOCS = cite(
  "vendor-docs",
  "https://docs.aws.amazon.com/bedrock/latest/APIReference/API_runtime_ToolSpecification.html",
  "2026",
);
const MAX_NAME = 64;

const RULES = rejections([
  {
    id: "bedrock/tool-name",
    ...nameLimit(MAX_NAME),
    errors: [/toolSpec\.name'? failed to satisfy constraint: Member must (?:have length less|satisfy)/],
    evidence: [DOCS, reported("awslabs/mcp/issues/3181", "2026-04")],
  },
  {
    id: "bedrock/prefixed-name",
    cause: "tool-name",
    title: "A tool's name is too long with its prefix",
    summary:
      "Clients put the server's name before a tool's, as in `mcp__server__tool`, and the 64 characters count it all. It is a warning until the server's name is given.",
    advice: "Shorten the tool's name, or the name under which users register the server.",
    errors: [/toolSpec\.name'? failed to satisfy constraint: Member must have length less/],
    evidence: [
      DOCS,
      reported("ChromeDevTools/chrome-devtools-mcp/pull/1185", "2026"),
      reported("aws-samples/sample-apj-sup-sa/pull/137", "2026-07"),
    ],
    examples: names("x".repeat(60)),
    tool(_, view): undefined {
      const prefixed = `mcp__${view.serverName}__${view.name}`;
      if (view.name.length > MAX_NAME || prefixed.length <= MAX_NAME) return;
      const reason = `with a client's prefix this tool is named ${code(prefixed)}, which has ${prefixed.length} characters where the limit is ${MAX_NAME}`;
      if (view.serverName === DEFAULT_SERVER_NAME) view.report(because(MAY_REJECT, reason));
      else view.block(reason);
    },
  },
  {
    id: "bedrock/empty-description",
    cause: "no-description",
    title: "An empty description fails the request",
    summary: "Some clients send an empty description for a tool that has none.",
    errors: [
      /toolSpec\.description'? failed to satisfy constraint: Member must have length greater/,
      /Invalid length for parameter toolConfig\.tools\[\d+\]\.toolSpec\.description/,
    ],
    evidence: [
      DOCS,
      reported("aws-samples/bedrock-access-gateway/issues/213", "2025-12"),
      reported("Amazon-Q-Developer/language-servers/pull/1612", "2025-06"),
    ],
    examples: { flags: tool({ description: "" }), passes: tool() },
    tool(_, view): undefined {
      if (view.tool.description === "") view.block("this tool's description is empty");
      else if (!view.tool.description) view.report(because(MAY_REJECT, "this tool has no description"));
    },
  },
  {
    id: "bedrock/root-not-object",
    ...ROOT_NOT_OBJECT,
    errors: [/toolSpec\.inputSchema\.json\.type must be one of the following/],
    evidence: [reported("aaif-goose/goose/pull/5064", "2025-10")],
  },
]);

export const bedrock: Stage = {
  label: "Amazon Bedrock",
  kind: "provider",
  version: "Converse, 2026",
  about: "The Converse API. Its route goes on to Claude, whose own rejections Bedrock relays.",
  rules: RULES,
  certainty: "inferred",
};
