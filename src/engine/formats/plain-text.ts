/** Control characters, line separators, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

const escapeCharacter = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Escapes control characters, so that untrusted text stays one line and cannot control a terminal. */
export function inertLine(text: string): string {
  return text.replace(UNPRINTABLE, (character) => (character === "\n" ? "\\n" : escapeCharacter(character)));
}

/** Like `inertLine`, but keeps line breaks and tabs. It uses JSON's escapes, so JSON text keeps its value. */
export function inertLines(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNPRINTABLE, (character) =>
      "\n\t".includes(character) ? character : escapeCharacter(character),
    );
}
