import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";

/** The text of a file, as browsers read one: UTF-8, or what its byte order mark says. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
