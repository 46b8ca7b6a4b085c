import { UNTYPED_ROOT } from "../../rules/common-examples.ts";
import { cite, reported } from "../../rules/evidence.ts";
import { names, tool } from "../../rules/examples.ts";
import { code } from "../../text.ts";
import { DEFAULT_SERVER_NAME } from "../ids.ts";
import { rejectNameOver } from "../rejections.ts";
import type { ClientRule } from "../rule.ts";
import type { Stage } from "../stage.ts";
import { type Detector, mayReject, rejects, rootNotObject } from "./detectors.ts";

const DOCS = cite(
  "vendor-docs",
  "https://docs.aws.amazon.com/bedrock/latest/APIReference/API_runtime_ToolSpecification.html",
  "2026",
);
const LONGEST_NAME = 64;
const NAME_ERRORS = [
  /toolSpec\.name'? failed to satisfy constraint: Member must (?:have length less|satisfy)/,
];

const longWithPrefix: Detector = (_, { name, serverName }) => {
  const prefixed = `mcp__${serverName}__${name}`;
  if (name.length > LONGEST_NAME || prefixed.length <= LONGEST_NAME) return false;
  return () =>
    `with a client's prefix this tool is named ${code(prefixed)}, which has ${prefixed.length} characters where the limit is ${LONGEST_NAME}`;
};

const BEDROCK_RULES: ClientRule[] = [
  {
    id: "bedrock/tool-name",
    cause: "tool-name",
    harm: "request-refused",
    title: "A tool name that is not 1 to 64 letters, digits, `_` or `-` fails the request",
    errors: NAME_ERRORS,
    evidence: [DOCS, reported("awslabs/mcp/issues/3181", "2026-04")],
    examples: names("my.tool"),
    tool: rejectNameOver(LONGEST_NAME),
  },
  {
    id: "bedrock/prefixed-name",
    cause: "tool-name",
    harm: "request-refused",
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
    tool: (schema, view) =>
      (view.serverName === DEFAULT_SERVER_NAME ? mayReject : rejects)(longWithPrefix)(schema, view),
  },
  {
    id: "bedrock/empty-description",
    cause: "no-description",
    harm: "request-refused",
    title: "An empty description fails the request",
    summary:
      "A tool whose description is empty fails the request. Some clients send an empty one for a tool that has none.",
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
    tool(schema, view) {
      if (view.description) return undefined;
      return view.description === ""
        ? view.block(() => "this tool's description is empty")
        : mayReject(() => () => "this tool has no description")(schema, view);
    },
  },
  {
    id: "bedrock/root-not-object",
    cause: "root-not-object",
    harm: "request-refused",
    title: "A root that is not an object fails the request",
    errors: [/toolSpec\.inputSchema\.json\.type must be one of the following/],
    evidence: [reported("aaif-goose/goose/pull/5064", "2025-10")],
    examples: UNTYPED_ROOT,
    tool: rejects(rootNotObject),
  },
];

export const bedrock: Stage = {
  label: "Amazon Bedrock",
  kind: "provider",
  version: "Converse, 2026",
  about: "The Converse API. Its route goes on to Claude, whose own rejections Bedrock relays.",
  rules: BEDROCK_RULES,
  certainty: "inferred",
};
