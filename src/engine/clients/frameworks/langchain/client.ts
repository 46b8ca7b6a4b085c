import type { JsonObject } from "../../../json/value.ts";
import { COMBINATORS } from "../../../schema/walk.ts";
import { codeList } from "../../../text.ts";
import { NAME_PREFIXED, ROOT_PROPERTIES_ADDED } from "../../common-rules.ts";
import type { Stage } from "../../stage.ts";
import { blocksOf, CONTENT_ONLY } from "../../steps/content.ts";
import { framework } from "../packages.ts";
import { LANGCHAIN_ARGUMENT_RULES } from "./arguments.ts";

const isForModel = ({ type }: JsonObject): boolean => type !== "resource";

export const langchain: Stage = {
  label: "LangChain",
  ...framework("langchain", "@langchain/core", "@langchain/mcp-adapters"),
  about: "LangChain.js: an agent with the tools of an `MCPAdapter`. `ChatOpenAI` changes nothing more.",
  rules: [
    {
      id: "langchain/name",
      ...NAME_PREFIXED,
      summary: "A tool is named `<server>_<tool>`. Nothing is rewritten or cut to suit the provider.",
      name: (name, serverName) => `${serverName}_${name}`,
    },
    { id: "langchain/root-properties", ...ROOT_PROPERTIES_ADDED },
    ...LANGCHAIN_ARGUMENT_RULES,
    {
      id: "langchain/result",
      ...CONTENT_ONLY,
      summary:
        "The model is given `content`, except embedded resources. They and `structuredContent` go to the program as artifacts. For a result that the MCP client rejects, it is given the error.",
      result(draft) {
        const blocks = blocksOf(draft.result).filter(isForModel);
        const [only, ...others] = blocks;
        draft.given = only?.type === "text" && others.length === 0 ? only.text : blocks;
      },
      afterRejection(draft) {
        const kind = draft.rejectedBy?.rule.cause === "malformed-result" ? "SdkError" : "ProtocolError";
        return `ToolException: Error calling tool ${draft.tool.name}: ${kind}: ${draft.thrown}\n Please fix your mistakes.`;
      },
    },
  ],
  javascript: true,
};

export const langchainAnthropic: Stage = {
  label: "LangChain for Anthropic",
  ...framework("@langchain/anthropic"),
  about: "`ChatAnthropic`, without `strict`.",
  rules: [
    {
      id: "langchain/anthropic-root-combinator",
      cause: "root-union",
      harm: "tool-lost",
      title: "A tool whose root has `anyOf`, `oneOf` or `allOf` is left out of the request, with no message",
      tool(schema, view): undefined {
        const found = COMBINATORS.filter((keyword) => keyword in schema);
        if (found.length > 0) view.block(`its root has ${codeList(found)}`);
      },
    },
  ],
};
