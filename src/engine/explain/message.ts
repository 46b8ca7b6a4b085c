/** An error message with its wrappings taken off. */
export interface ErrorText {
  /** With its line breaks. */
  lines: string;
  /** A break may stand between words or inside one, so these are the text read each way. */
  readings: [spaced: string, joined: string];
  /** With no white space at all, for wordings to match however the lines were broken. */
  squeezed: string;
}

/** A pasted log may be huge, and the error is near one of its ends. */
const LONGEST = 40_000;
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
    pasted.length > LONGEST ? `${pasted.slice(0, LONGEST / 2)}\n${pasted.slice(-LONGEST / 2)}` : pasted;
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
    squeezed: lines.replace(/\s/g, ""),
  };
}

/** What a wording's named groups caught, or undefined if the message does not have it. */
export function matchWording(
  text: ErrorText,
  wording: RegExp,
): Record<string, string | undefined>[] | undefined {
  const squeezed = new RegExp(wording.source.replace(/\\s[+*?]?| \??/g, ""), "gi");
  const matches = [...text.squeezed.matchAll(squeezed)];
  return matches.length > 0 ? matches.map(({ groups }) => ({ ...groups })) : undefined;
}
