import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { createPositions } from "./syntax/lines.ts";
import { CatalogError } from "./types.ts";

/**
 * Decodes UTF-8, or UTF-16 with a byte order mark. Other bytes throw a CatalogError: nothing in a file says which
 * legacy encoding it has, and a wrong guess would change its characters.
 */
export function decodeText(bytes: Uint8Array): string {
  const encoding = getBOMEncoding(bytes) ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const lossy = new TextDecoder(encoding).decode(bytes);
    throw new CatalogError(
      `This is not valid ${encoding.toUpperCase()} text. It may be Windows-1252, UTF-16 with no byte order mark, or binary; save it as UTF-8, in an editor or with \`iconv -f WINDOWS-1252 -t UTF-8\`.`,
      createPositions(lossy)(lossy.indexOf("\uFFFD")),
    );
  }
}
