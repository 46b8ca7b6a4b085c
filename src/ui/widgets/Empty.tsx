import type { ReactNode } from "react";
import { Message } from "./Message.tsx";
import { type Tone, ToneIcon } from "./Tone.tsx";

interface Props {
  tone?: Tone;
  title: string;
  error?: string;
  children?: ReactNode;
}

/** Fills a pane that has nothing else to show, and says why. */
export function Empty({ tone = "neutral", title, error, children }: Props): ReactNode {
  return (
    <div className="empty">
      <ToneIcon tone={tone} />
      <strong>{title}</strong>
      {error && <Message as="p" role="alert" data-testid="error" text={error} />}
      {children}
    </div>
  );
}
