import { startsAsModule } from "../../engine/catalog/syntax/script-text.ts";

const CATALOG_KEYS =
  "tools|input_?schema|output_?schema|parameters|properties|function_?declarations|\\$schema|\\$wiretypeCase";

const LINK = /^\s*https?:\/\/[^#"{]+#\s*v\d+\./;
/** The start of JSON, which may follow comments, a Markdown fence or the fields of an event stream. */
const JSON_START = /^(?:\s|```\w*|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/|(?:event|id):.*\n|data:|\[)*\{/;
const CATALOG_KEY = new RegExp(`(?:^|[\\s{,"'])(?:${CATALOG_KEYS})["']?\\s*:`, "i");
const ERROR_KEY = /[\s{,"'](?:errors?|error_?message|message|detail|issues|isError)\\?["']?\s*:/i;
/** Matches a catalog key in YAML: it ends its line or opens a collection. In an error, a sentence follows the colon. */
const YAML_KEY = new RegExp(`^[ \\t-]*(?:${CATALOG_KEYS}):[ \\t]*(?:[{[&#].*)?$`, "im");
const ERROR_WORD = /error|exception|invalid|failed|rejected|refused|unsupported|bad request/i;

/** Only the start is read: a catalog may have megabytes, and the kind of a text shows early. */
const MAX_READ_LENGTH = 20_000;

/** Whether a pasted text looks like an error message. `prose` is one only if it matches a known error pattern. */
export function classifyText(whole: string): "error" | "prose" | "other" {
  const text = whole.slice(0, MAX_READ_LENGTH);
  if (LINK.test(text) || startsAsModule(text)) return "other";
  const firstAt = (pattern: RegExp): number => pattern.exec(text)?.index ?? Infinity;
  // A catalog may have an argument `error`, and an error may quote a schema. What comes first says which it is.
  if (JSON_START.test(text)) return firstAt(ERROR_KEY) < firstAt(CATALOG_KEY) ? "error" : "other";
  const [firstLine = ""] = text.trimStart().split("\n", 1);
  if (YAML_KEY.test(text) && !ERROR_WORD.test(firstLine.replace(/#.*|name:.*/, ""))) return "other";
  if (firstAt(ERROR_WORD) < firstAt(CATALOG_KEY)) return "error";
  return "prose";
}
