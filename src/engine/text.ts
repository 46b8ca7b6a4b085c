/** The building blocks of messages, which are one sentence with code in backticks. */

const MAX_LABEL_LENGTH = 60;
const MAX_CODE_LENGTH = 80;

export function shorten(text: string, length = MAX_LABEL_LENGTH): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** A user's text as a code span on one line, which it cannot break out of. */
export function code(text: string): string {
  return `\`${shorten(text, MAX_CODE_LENGTH).replaceAll("`", "'").replace(/\s/g, " ") || '""'}\``;
}

export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}${/[.!?]$/.test(clause) ? "" : "."}`;
}

export function lowerFirst(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}

/** "1 tool", "2 tools". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${withCommas(amount)} ${amount === 1 ? noun : plural}`;
}

/** "16,384". `toLocaleString` would take 15 ms to load its data. */
export function withCommas(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "a, b and c". */
export function joinWords(words: readonly string[], conjunction = "and"): string {
  return words.length > 1
    ? `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`
    : words.join("");
}

/** "a, b and 3 more": a list of at most `most` parts. */
export function joinSome(words: readonly string[], most = 4, conjunction = "and"): string {
  const shown =
    words.length > most ? [...words.slice(0, most - 1), `${words.length - most + 1} more`] : words;
  return joinWords(shown, conjunction);
}

/** Two 32-bit multiplicative hashes and the length: enough to tell cache entries or findings apart. */
export function hashText(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul((high >>> 15) ^ high ^ code, 0x85ebca6b);
  }
  return [low >>> 0, high >>> 0, text.length].map((part) => part.toString(36)).join("-");
}

/** Stands for a secret in what a live server said. */
export const HIDDEN = "[hidden]";

/** "`a`, `b` and `c`", cut short after a few. */
export function codeList(words: readonly string[]): string {
  const shown = words.slice(0, 4).map(code);
  return joinWords(words.length > shown.length ? [...shown, `${words.length - shown.length} more`] : shown);
}
