import type { ReactNode } from "react";

/** A text with what the search finds in it marked. */
export function Found({ text, search }: { text: string; search: RegExp | null }): ReactNode {
  if (!search) return text;
  return text
    .split(new RegExp(`(${search.source})`, search.flags))
    .map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part));
}
