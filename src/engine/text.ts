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
