export const MAX_CATALOG_BYTES = 32 * 1024 * 1024;
/** The parsers of YAML and TypeScript need up to 100 bytes of memory for each byte of text. */
export const MAX_SOURCE_BYTES = 4 * 1024 * 1024;
export const MAX_TOOLS = 10_000;
/** Levels of nested objects and arrays, counted from the top of the file. */
export const MAX_DEPTH = 200;

export const TOO_LARGE = "The catalog is larger than the limit of 32 MB.";
export const SOURCE_TOO_LARGE =
  "The catalog is larger than the limit of 4 MB for YAML and TypeScript. Save it as JSON, whose limit is 32 MB.";
export const TOO_MANY_TOOLS = "The catalog has more than the limit of 10,000 tools.";
export const TOO_DEEP = "The catalog is nested deeper than the limit of 200 levels.";

/** Whether text takes more than the limit in UTF-8, where a UTF-16 unit is one to three bytes. */
export function exceedsSizeLimit(text: string, limit = MAX_CATALOG_BYTES): boolean {
  if (text.length * 3 <= limit) return false;
  return text.length > limit || new TextEncoder().encode(text).length > limit;
}
