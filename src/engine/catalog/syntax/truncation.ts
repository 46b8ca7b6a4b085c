/** What loggers write where they cut a message, such as `[581 chars truncated]` or `... 581 more characters`. */
const MARKER =
  /(?:[[<(…]|\.\.\.) ?(?:\d+ (?:chars|characters|bytes|tokens) (?:truncated|omitted)|truncated \d+ (?:chars|characters|bytes)|\d+ more characters)[\]>)]?/i;

/** The first sign that a logger cut `text`. `start` is the offset of `text` in its file. */
export function findTruncation(text: string, start: number): { message: string; offset: number } | undefined {
  const match = MARKER.exec(text);
  if (!match) return undefined;
  return {
    message: `The log is cut here (\`${match[0]}\`), so tools are missing or mixed up. Get the whole list from the server, with \`wiretype snapshot -- COMMAND\`.`,
    offset: start + match.index,
  };
}
