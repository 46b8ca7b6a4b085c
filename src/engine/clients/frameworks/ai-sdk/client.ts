import { valueAt } from "../../../json/pointer.ts";
import { isObject, type Json } from "../../../json/value.ts";
import { ANY_RESULT, NULL_MEMBER, OPEN_ROOT } from "../../../rules/common-examples.ts";
import { closeRoot } from "../../keywords.ts";
import type { ClientRule } from "../../rule.ts";
import type { Stage } from "../../stage.ts";
import { codeList } from "../../wording.ts";
import { asTextOrImage, blocksOf, CONTENT_ADVICE } from "../content.ts";
import { seenIn, versionsOf } from "../packages.ts";

const SEEN = seenIn("@ai-sdk/mcp");

const isText = (value: Json): boolean => typeof value === "string";
const isFlag = (value: Json): boolean => typeof value === "boolean";

/** The values that the client accepts for a tool's optional members, by path. */
const MEMBERS: Record<string, (value: Json) => boolean> = {
  title: isText,
  description: isText,
  outputSchema: isObject,
  annotations: isObject,
  _meta: isObject,
  "annotations.title": isText,
  "annotations.readOnlyHint": isFlag,
  "annotations.destructiveHint": isFlag,
  "annotations.idempotentHint": isFlag,
  "annotations.openWorldHint": isFlag,
  "inputSchema.properties": isObject,
};

const listRejected: ClientRule = {
  id: "ai-sdk/list-rejected",
  cause: "malformed-member",
  harm: "server-lost",
  title: "The whole tool list is rejected",
  summary:
    "One member of the wrong kind, such as `annotations: null`, fails the whole list. A root with no `type` does not.",
  advice: "Leave out members that are null, and give the others the kind of value that MCP names.",
  errors: [/Failed to parse server response/],
  evidence: SEEN,
  examples: NULL_MEMBER,
  tool(inputSchema, view): undefined {
    const listed: Json = { ...view.tool.extras, inputSchema };
    const wrong = Object.entries(MEMBERS).flatMap(([path, fits]) => {
      const value = valueAt(listed, `/${path.replace(".", "/")}`);
      return value === undefined || fits(value) ? [] : [path];
    });
    if (wrong.length > 0) view.block(() => `this tool lists the wrong kind of value for ${codeList(wrong)}`);
  },
};

const rootClosed: ClientRule = {
  id: "ai-sdk/root-closed",
  cause: "open-root",
  harm: "model-misled",
  title: "The root gets `properties`, and `additionalProperties: false` whatever it had",
  evidence: SEEN,
  examples: OPEN_ROOT,
  tool: closeRoot,
};

const contentGiven: ClientRule = {
  id: "ai-sdk/result",
  cause: "client-habit",
  harm: "none",
  title: "The model is given `content` alone",
  summary:
    "No result is checked. The model is given `content`, without `isError`; `structuredContent` only where there is no `content` at all.",
  advice: CONTENT_ADVICE,
  evidence: SEEN,
  examples: ANY_RESULT,
  result(draft) {
    const { content, structuredContent } = draft.result;
    if (Array.isArray(content)) draft.given = blocksOf(draft.result).map(asTextOrImage);
    else if (content === undefined && structuredContent !== undefined)
      draft.given = [{ type: "text", text: JSON.stringify(structuredContent) }];
    else draft.reject("it has no list under `content`", "Failed to parse server response");
  },
};

export const aiSdk: Stage = {
  label: "AI SDK",
  kind: "framework",
  version: versionsOf("ai", "@ai-sdk/mcp"),
  about: "Vercel's AI SDK with its own MCP client. It checks neither arguments nor results.",
  rules: [listRejected, rootClosed, contentGiven],
  certainty: "observed",
  resultCertainty: "observed",
  javascript: true,
};
