/** The `tool_result` that Claude Code gives the model. Its texts are the client's, with `FILE` for a path. */
import { valueAt } from "../../json/pointer.ts";
import { isObject, type JsonObject } from "../../json/value.ts";
import { code, count, withCommas } from "../../text.ts";
import type { ResultDraft } from "../drafts.ts";
import { blocksOf, imageTypeOf } from "../steps/content.ts";

const MAX_ERROR = 10_000;
const MAX_INLINE = 50_000;
/** The limit is 25,000 tokens, and this takes four characters for a token. */
const MAX_PREVIEWED = 100_000;
const PREVIEW = 2000;

const text = (words: string): JsonObject => ({ type: "text", text: words });

function textIn(content: unknown): string {
  if (!Array.isArray(content)) return String(content);
  return content.flatMap((block) => block.text ?? []).join("\n");
}

/** The media type and the bytes of a block that the API cannot take. */
function binaryOf(block: JsonObject): { mimeType: string; data: string } | undefined {
  const { type, mimeType, data, blob } = isObject(block.resource) ? block.resource : block;
  const bytes = data ?? blob;
  if (
    typeof bytes !== "string" ||
    (type !== "audio" && /^image\/(png|jpe?g|gif|webp)$/.test(String(mimeType)))
  )
    return undefined;
  return { mimeType: String(mimeType ?? "unknown type"), data: bytes };
}

function convert(block: JsonObject, server: string): JsonObject[] {
  const { type, name, uri, description, resource } = block;
  if (type === "text") return [text(String(block.text))];
  if (type === "resource_link")
    return [text(`[Resource link: ${name}] ${uri}${description ? ` (${description})` : ""}`)];
  const inner = isObject(resource) ? resource : block;
  const label = isObject(resource)
    ? `[Resource from ${server} at ${inner.uri}]`
    : `[${type === "audio" ? "Audio" : "Image"} from ${server}]`;
  if (inner.text !== undefined) return [text(`${label} ${inner.text}`)];
  const binary = binaryOf(block);
  if (binary)
    return [
      text(`${label} Binary content (${binary.mimeType}, ${atob(binary.data).length} bytes) saved to FILE`),
    ];
  const data = String(inner.data ?? inner.blob);
  // The client trusts the data, and not `mimeType`.
  const mediaType = imageTypeOf(data);
  if (!mediaType)
    return [text(`[Image could not be processed: ${NOT_AN_IMAGE}]`), text("[Image source: FILE]")];
  return [
    { type: "image", source: { type: "base64", media_type: mediaType, data } },
    text("[Image: source: FILE]"),
  ];
}

const NOT_AN_IMAGE =
  "Unable to resize image — image processing is unavailable and dimensions could not be read from the file header. Please convert the image to PNG, JPEG, GIF, or WebP.";

export function giveContent(draft: ResultDraft): void {
  const { structuredContent, isError } = draft.result;
  const isReplaced = structuredContent !== undefined && !isError;
  const blocks = blocksOf(draft.result)
    .filter(({ type }) => !isReplaced || type !== "text")
    .flatMap((block) => convert(block, draft.view.serverName));
  if (isError) {
    draft.given = blocks.some(({ type }) => type === "image")
      ? { content: [text("This tool call failed.\n"), ...blocks], is_error: false }
      : { content: textIn(blocks).trim() || "Unknown error", is_error: true };
  } else if (isReplaced) {
    const json = JSON.stringify(structuredContent);
    draft.given = { content: blocks.length > 0 ? [...blocks, text(json)] : json };
  } else {
    const isEmpty = textIn(blocks).trim() === "";
    draft.given = { content: isEmpty ? `(${draft.view.to.name} completed with no output)` : blocks };
  }
}

export function reportSaved(draft: ResultDraft): void {
  const binary = blocksOf(draft.result).map(binaryOf).find(Boolean);
  if (binary)
    draft.lose(`saves the ${code(binary.mimeType)} content to a file, and gives the model only its path`);
}

export function limitSize(draft: ResultDraft): void {
  const { content, is_error: isError } = draft.given as JsonObject;
  const whole = textIn(content);
  const size = whole.length;
  if (isError) {
    if (size <= MAX_ERROR) return;
    const gap = `\n\n... [${size - MAX_ERROR} characters truncated] ...\n\n`;
    draft.given = {
      content: whole.slice(0, MAX_ERROR / 2) + gap + whole.slice(-MAX_ERROR / 2),
      is_error: true,
    };
    draft.lose(
      `cuts ${withCommas(size - MAX_ERROR)} of the error's ${withCommas(size)} characters out of its middle`,
    );
    return;
  }
  const stated = valueAt(draft.tool.extras ?? {}, "/_meta/anthropic~1maxResultSizeChars");
  const raised = typeof stated === "number" ? stated : 0;
  if (size <= Math.max(MAX_INLINE, raised)) return;
  const saves = `saves the result's ${withCommas(size)} characters to a file, and gives the model its path`;
  if (size > Math.max(MAX_PREVIEWED, raised)) {
    const lines = Array.isArray(content) ? ` across ${count(whole.split("\n").length, "line")}` : "";
    // Instructions on how to read the file follow.
    draft.given = {
      content: `Error: result (${withCommas(size)} characters${lines}) exceeds maximum allowed tokens. Output has been saved to FILE.\n…`,
    };
    draft.lose(`${saves} in an error message`);
  } else {
    const head = `Output too large (${(size / 1024).toFixed(1)}KB). Full output saved to: FILE`;
    draft.given = {
      content: `<persisted-output>\n${head}\n\nPreview (first 2KB):\n${whole.slice(0, PREVIEW)}\n...\n</persisted-output>`,
    };
    draft.lose(`${saves} and the first ${withCommas(PREVIEW)}`);
  }
}
