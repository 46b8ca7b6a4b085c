/** The text that Copilot CLI gives the model for a result. Its words are the client's, with `FILE` for a path. */

import { isObject, type JsonObject } from "../../../json/value.ts";
import { resultWith } from "../../../rules/common-examples.ts";
import { code } from "../../../text.ts";
import type { ResultDraft } from "../../drafts.ts";
import { MALFORMED } from "../../sdk/results.ts";
import { withDefaults } from "../../stage.ts";
import { blocksOf, contentProblem, imageTypeOf } from "../../steps/content.ts";

const MAX_BYTES = 20 * 1024;
const PREVIEW = 500;
const IMAGE_OMITTED = "[MCP image omitted because its data was invalid or its MIME type unsupported]";

const asError = ({ view }: ResultDraft, text: string): string => `MCP server '${view.serverName}': ${text}`;

function textOf(block: JsonObject, draft: ResultDraft): string {
  const { text } = isObject(block.resource) ? block.resource : block;
  if (typeof text === "string") return text;
  if (block.type !== "image")
    draft.lose(`leaves the ${code(String(block.type))} block out of the text that it gives the model`);
  return "";
}

const isOmittedImage = ({ type, data, mimeType }: JsonObject): boolean =>
  type === "image" && imageTypeOf(String(data)) !== mimeType;

export const RESULT_RULES = withDefaults({ harm: "answer-lost" }, [
  {
    id: "copilot-cli/result-malformed",
    ...MALFORMED,
    summary: "Output schemas are not checked.",
    errors: [/expected CallToolResult from tools\/call/],
    result(draft) {
      const { content, structuredContent, isError } = draft.result;
      const mayLackContent = (structuredContent ?? isError) !== undefined;
      const problem = contentProblem(content ?? (mayLackContent ? [] : undefined));
      if (problem) draft.reject(problem, "MCP request failed: expected CallToolResult from tools/call");
    },
  },
  {
    id: "copilot-cli/result-text",
    cause: "binary-result",
    title: "A resource link, audio or a binary resource is left out of a result",
    summary:
      "The model is given the texts with nothing between them, and then `structuredContent`, unless the text is exactly that JSON. An SVG, or an image that is not of its `mimeType`, is left out too.",
    advice: "Say in a text block what the model needs to know, such as the link's address.",
    examples: resultWith({ type: "resource_link", name: "report", uri: "file:///report.pdf" }),
    result(draft) {
      const { structuredContent = null, isError } = draft.result;
      const blocks = blocksOf(draft.result);
      let text = blocks.map((block) => textOf(block, draft)).join("");
      if (blocks.some(isOmittedImage)) {
        draft.lose(
          "leaves an image out, because its `mimeType` is not supported or its data is not of that type",
        );
        text = text ? `${text}\n${IMAGE_OMITTED}` : IMAGE_OMITTED;
      }
      const json = JSON.stringify(structuredContent);
      if (structuredContent !== null && json !== text) text = text ? `${text}\n\n${json}` : json;
      draft.given = isError ? asError(draft, text || "Tool execution failed") : text;
    },
    afterRejection: (draft) => asError(draft, draft.thrown),
  },
  {
    id: "copilot-cli/large-result",
    cause: "large-result",
    title: "A result over 20 KiB is saved to a file",
    summary: "The model is given the path and the first 500 characters.",
    examples: resultWith({ type: "text", text: "x".repeat(25_000) }),
    result(draft) {
      const bytes = new TextEncoder().encode(String(draft.given)).length;
      if (bytes <= MAX_BYTES) return;
      const size = (bytes / 1024).toFixed(1);
      // Advice on how to read the file follows, and then the preview.
      draft.given = `Output too large to read at once (${size} KB). Saved to: FILE\n…`;
      draft.lose(
        `saves the result of ${size} KiB to a file, and gives the model its path and the first ${PREVIEW} characters`,
      );
    },
  },
]);
