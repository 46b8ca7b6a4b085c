import type { ReactNode } from "react";

/** A text with the search's matches highlighted. */
export function Highlighted({ text, search }: { text: string; search: RegExp | null }): ReactNode {
  if (!search) return text;
  return text
    .split(new RegExp(`(${search.source})`, search.flags))
    .map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part));
}
