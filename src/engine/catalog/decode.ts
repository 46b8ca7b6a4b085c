/** The text of a file saved as UTF-8, UTF-16 or Windows-1252, without its byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // A catalog starts with an ASCII character, so its zero byte gives away UTF-16 that has no mark.
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) {
    return new TextDecoder("utf-16le").decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) {
    return new TextDecoder("utf-16be").decode(bytes);
  }
  const text = new TextDecoder().decode(bytes);
  const isLegacy = text.includes("\uFFFD") && !/[\u0080-\uFFFC]/.test(text) && !isUtf8(bytes);
  // Without `stream`, some Node versions read Windows-1252 as Latin-1.
  return isLegacy ? new TextDecoder("windows-1252").decode(bytes, { stream: true }) : text;
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
