import type { JsonObject } from "../../../json/value.ts";
import { ROOT_UNION } from "../../../rules/common-examples.ts";
import { COMBINATORS } from "../../../schema/walk.ts";
import { NAME_PREFIXED, ROOT_PROPERTIES_ADDED } from "../../common-rules.ts";
import type { ClientRule } from "../../rule.ts";
import type { Stage } from "../../stage.ts";
import { codeList } from "../../wording.ts";
import { blocksOf, CONTENT_ONLY } from "../content.ts";
import { framework, seenIn } from "../packages.ts";
import { LANGCHAIN_ARGUMENT_RULES } from "./arguments.ts";

const EVIDENCE = seenIn("@langchain/mcp-adapters");

const namePrefixed: ClientRule = {
  id: "langchain/name",
  ...NAME_PREFIXED,
  summary: "A tool is named `<server>_<tool>`. Nothing is rewritten or cut to suit the provider.",
  evidence: EVIDENCE,
  name: (name, serverName) => `${serverName}_${name}`,
};

const rootProperties: ClientRule = {
  id: "langchain/root-properties",
  ...ROOT_PROPERTIES_ADDED,
  evidence: EVIDENCE,
};

const isForModel = ({ type }: JsonObject): boolean => type !== "resource";

const contentGiven: ClientRule = {
  id: "langchain/result",
  ...CONTENT_ONLY,
  summary:
    "The model is given `content`, except embedded resources. They and `structuredContent` go to the program as artifacts. For a result that the MCP client rejects, it is given the error.",
  evidence: EVIDENCE,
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
  ...framework("langchain", "@langchain/core", "@langchain/mcp-adapters"),
  about: "LangChain.js: an agent with the tools of an `MCPAdapter`. `ChatOpenAI` changes nothing more.",
  rules: [namePrefixed, rootProperties, ...LANGCHAIN_ARGUMENT_RULES, contentGiven],
  javascript: true,
};

const rootCombinatorDropped: ClientRule = {
  id: "langchain/anthropic-root-combinator",
  cause: "root-union",
  harm: "tool-lost",
  title: "A tool with a root combinator is dropped",
  summary: "A tool whose root has `anyOf`, `oneOf` or `allOf` is left out of the request, with no message.",
  evidence: seenIn("@langchain/anthropic"),
  examples: ROOT_UNION,
  tool(schema, view): undefined {
    const found = COMBINATORS.filter((keyword) => keyword in schema);
    if (found.length > 0) view.block(() => `its root has ${codeList(found)}`);
  },
};

export const langchainAnthropic: Stage = {
  label: "LangChain for Anthropic",
  ...framework("@langchain/anthropic"),
  about: "`ChatAnthropic`, without `strict`.",
  rules: [rootCombinatorDropped],
};
