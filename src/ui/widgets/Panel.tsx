import type { ReactNode } from "react";
import { Message } from "./Message.tsx";
import { type Tone, ToneIcon } from "./Tone.tsx";
import "./panel.css";

interface Props {
  tone: Tone;
  headline: string;
  aside?: ReactNode;
  children?: ReactNode;
}

/** A catalog-wide view's answer in a sentence, with its details beneath. */
export function Panel({ tone, headline, aside, children }: Props): ReactNode {
  return (
    <section className="panel" aria-label="Answer">
      <div className="panel-head" data-tone={tone}>
        <ToneIcon tone={tone} />
        <h2 aria-live="polite">
          <Message text={headline} />
        </h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** A row of a `dl.facts`. It is left out when there is nothing to say. */
export function Fact({
  label,
  text,
  children,
}: {
  label: string;
  text?: string | null;
  children?: ReactNode;
}): ReactNode {
  if (!text && !children) return null;
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children ?? <Message text={text ?? ""} />}</dd>
    </div>
  );
}
