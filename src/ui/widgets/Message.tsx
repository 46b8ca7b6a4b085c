import type { ReactNode } from "react";

/** An engine's sentence, with its backticked spans as code. Everything stays text. */
export function Message({ text }: { text: string }): ReactNode {
  const parts = text.split(/`([^`]*)`/);
  return parts.map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
