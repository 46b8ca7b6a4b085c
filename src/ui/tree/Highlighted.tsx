import type { ReactNode } from "react";

export function Highlighted({ text, search }: { text: string; search: RegExp | null }): ReactNode {
  if (!search) return text;
  return text
    .split(new RegExp(`(${search.source})`, search.flags))
    .map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part));
}
