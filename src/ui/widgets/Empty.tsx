import type { ReactNode } from "react";
import { type Tone, ToneIcon } from "./Tone.tsx";

interface Props {
  tone?: Tone;
  title: string;
  children?: ReactNode;
}

/** Fills a pane that has nothing else to show, and says why. */
export function Empty({ tone = "neutral", title, children }: Props): ReactNode {
  return (
    <div className="empty">
      <ToneIcon tone={tone} />
      <strong>{title}</strong>
      {children}
    </div>
  );
}
