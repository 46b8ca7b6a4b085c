/** A pasted error message, without the escapes, colour codes and margins that logs and terminals add. */
export interface ErrorText {
  /** The text with its line breaks. */
  lines: string;
  /** The text on one line, twice: a terminal may wrap between words (`spaced`) or inside a word (`joined`). */
  readings: [spaced: string, joined: string];
  /** The text without white space, so that a pattern matches wherever the lines were wrapped. */
  compact: string;
}

/** A pasted log may be huge, and the error is near one of its ends. */
const MAX_LENGTH = 40_000;
const ESCAPES: Record<string, string> = { n: "\n", r: "", t: " " };
const ENTITIES: Record<string, string> = {
  quot: '"',
  "#34": '"',
  "#39": "'",
  "#x27": "'",
  lt: "<",
  gt: ">",
  amp: "&",
};
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours are pasted along.
const COLOURS = /(?:\u001b|\\u001b|\\x1b)\[[\d;]*m/g;
/** What terminals, quoted mail and Markdown put around each line. */
const MARGINS = /^[ \t>│┃|⎿✕✗]+|[ \t│┃]+$/gm;

export function readErrorText(pasted: string): ErrorText {
  const bounded =
    pasted.length > MAX_LENGTH
      ? `${pasted.slice(0, MAX_LENGTH / 2)}\n${pasted.slice(-MAX_LENGTH / 2)}`
      : pasted;
  const lines = bounded
    .replace(COLOURS, "")
    .replace(/&(quot|#34|#39|#x27|lt|gt|amp);/g, (_, name: string) => ENTITIES[name] ?? "")
    // Each gateway that relays a message doubles its backslashes.
    .replace(
      /\\+(?:u([\da-f]{4})|([nrt])|(["'/]))/gi,
      (whole, hex?: string, letter?: string, mark?: string) =>
        hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (mark ?? ESCAPES[letter ?? ""] ?? whole),
    )
    .replaceAll("\r", "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(MARGINS, "");
  return {
    lines,
    readings: [lines.replace(/\s+/g, " "), lines.replace(/\n+/g, "").replace(/\s+/g, " ")],
    compact: lines.replace(/\s/g, ""),
  };
}

/** The named groups of each match of an error pattern, or undefined if there is no match. */
export function matchPattern(
  text: ErrorText,
  pattern: RegExp,
): Record<string, string | undefined>[] | undefined {
  const compact = new RegExp(pattern.source.replace(/\\s[+*?]?| \??/g, ""), "gi");
  const matches = [...text.compact.matchAll(compact)];
  return matches.length > 0 ? matches.map(({ groups }) => ({ ...groups })) : undefined;
}
