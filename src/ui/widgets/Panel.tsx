import type { ReactNode } from "react";
import { Message, type Tone, ToneIcon } from "./feedback.tsx";
import "./panel.css";

interface Props {
  tone: Tone;
  headline: string;
  aside?: ReactNode;
  children?: ReactNode;
}

/** The top of a catalog-wide view: a one-sentence headline, with details below it. */
export function Panel({ tone, headline, aside, children }: Props): ReactNode {
  return (
    <section className="panel" aria-label="Answer">
      <div className="panel-head" data-tone={tone}>
        <ToneIcon tone={tone} />
        <Message as="h2" aria-live="polite" text={headline} />
        {aside}
      </div>
      {children}
    </section>
  );
}

interface FactProps {
  label: string;
  text?: string | null;
  children?: ReactNode;
}

/** A row of a `dl.facts`. It is left out when it has no content. */
export function Fact({ label, text, children }: FactProps): ReactNode {
  if (!text && !children) return null;
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children ?? <Message text={text ?? ""} />}</dd>
    </div>
  );
}
