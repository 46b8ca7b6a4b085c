/** Control characters, line separators, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

const escapeCharacter = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** One line that cannot move a terminal's cursor, change its colours or reorder its neighbours. */
export function inertLine(text: string): string {
  return text.replace(UNPRINTABLE, (character) => (character === "\n" ? "\\n" : escapeCharacter(character)));
}

/** The same, with line breaks and tabs kept. JSON keeps its value, since the escapes are JSON's own. */
export function inertLines(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNPRINTABLE, (character) =>
      "\n\t".includes(character) ? character : escapeCharacter(character),
    );
}
