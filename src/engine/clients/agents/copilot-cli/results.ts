/** The text that Copilot CLI gives the model for a result. Its words are the client's, with `FILE` for a path. */
import { isObject, type JsonObject } from "../../../json/value.ts";
import { code } from "../../../text.ts";
import type { ResultDraft } from "../../result-draft.ts";
import { blocksOf, contentProblem, imageTypeOf } from "../../steps/content.ts";

const MAX_BYTES = 20 * 1024;
const PREVIEW = 500;
const IMAGE_OMITTED = "[MCP image omitted because its data was invalid or its MIME type unsupported]";

export function checkShape(draft: ResultDraft): void {
  const { content, structuredContent, isError } = draft.result;
  const problem = contentProblem(content ?? ((structuredContent ?? isError) === undefined ? undefined : []));
  if (problem) draft.reject(problem, "MCP request failed: expected CallToolResult from tools/call");
}

function textOf(block: JsonObject, draft: ResultDraft): string {
  const { text } = isObject(block.resource) ? block.resource : block;
  if (typeof text === "string") return text;
  if (block.type !== "image")
    draft.lose(`leaves the ${code(String(block.type))} block out of the text that it gives the model`);
  return "";
}

const isOmittedImage = ({ type, data, mimeType }: JsonObject): boolean =>
  type === "image" && imageTypeOf(String(data)) !== mimeType;

export function giveText(draft: ResultDraft): void {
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
  draft.given = isError ? `MCP server '${draft.view.serverName}': ${text || "Tool execution failed"}` : text;
}

export function limitSize(draft: ResultDraft): void {
  const bytes = new TextEncoder().encode(String(draft.given)).length;
  if (bytes <= MAX_BYTES) return;
  const size = (bytes / 1024).toFixed(1);
  // Advice on how to read the file follows, and then the preview.
  draft.given = `Output too large to read at once (${size} KB). Saved to: FILE\n…`;
  draft.lose(
    `saves the result of ${size} KiB to a file, and gives the model its path and the first ${PREVIEW} characters`,
  );
}
