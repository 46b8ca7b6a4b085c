import type { JsonObject } from "../../../json/value.ts";
import { ANY_RESULT, ANY_TOOL, BARE_ROOT } from "../../../rules/common-examples.ts";
import { addRootProperties } from "../../keywords.ts";
import type { ClientRule } from "../../rule.ts";
import type { Stage } from "../../stage.ts";
import { blocksOf, CONTENT_ADVICE } from "../content.ts";
import { seenIn, versionsOf } from "../packages.ts";
import { LANGCHAIN_ARGUMENT_RULES } from "./arguments.ts";

const SEEN = seenIn("@langchain/mcp-adapters");

const namePrefixed: ClientRule = {
  id: "langchain/name",
  cause: "client-habit",
  harm: "none",
  title: "The name is prefixed",
  summary: "A tool is named `<server>_<tool>`. Nothing is rewritten or cut to suit the provider.",
  evidence: SEEN,
  examples: ANY_TOOL,
  name: (name, serverName) => `${serverName}_${name}`,
};

const rootProperties: ClientRule = {
  id: "langchain/root-properties",
  cause: "client-habit",
  harm: "none",
  title: "The root gets `properties`",
  evidence: SEEN,
  examples: BARE_ROOT,
  tool: addRootProperties,
};

const isForModel = ({ type }: JsonObject): boolean => type !== "resource";

const contentGiven: ClientRule = {
  id: "langchain/result",
  cause: "client-habit",
  harm: "none",
  title: "The model is given `content` alone",
  summary:
    "The model is given `content`, except embedded resources. They and `structuredContent` go to the program as artifacts. For a result that the MCP client rejects, it is given the error.",
  advice: CONTENT_ADVICE,
  evidence: SEEN,
  examples: ANY_RESULT,
  result(draft) {
    const blocks = blocksOf(draft.result).filter(isForModel);
    const [only, ...others] = blocks;
    draft.given = only?.type === "text" && others.length === 0 ? only.text : blocks;
  },
  afterRejection(draft) {
    const kind = draft.rejectedBy?.rule.cause === "malformed-result" ? "SdkError" : "ProtocolError";
    draft.given = `ToolException: Error calling tool ${draft.tool.name}: ${kind}: ${draft.thrown}\n Please fix your mistakes.`;
  },
};

export const langchain: Stage = {
  label: "LangChain",
  kind: "framework",
  version: versionsOf("langchain", "@langchain/core", "@langchain/mcp-adapters"),
  about: "LangChain.js: an agent with the tools of an `MCPAdapter`. `ChatOpenAI` changes nothing more.",
  rules: [namePrefixed, rootProperties, ...LANGCHAIN_ARGUMENT_RULES, contentGiven],
  certainty: "observed",
  resultCertainty: "observed",
  javascript: true,
};
