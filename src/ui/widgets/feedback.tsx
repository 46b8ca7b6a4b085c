import { CircleCheck, CircleDashed, CircleMinus, CircleX, Info, TriangleAlert } from "lucide-react";
import { Fragment, type HTMLAttributes, type ReactNode } from "react";
import type { Severity } from "../../engine/findings/types.ts";
import { withCommas } from "../../engine/text.ts";

export type Tone = Severity | "ok" | "neutral" | "waiting";

/** An icon for each tone (such as error or warning), so that colour is never the only signal. */
const ICONS = {
  ok: CircleCheck,
  error: CircleX,
  warning: TriangleAlert,
  info: Info,
  neutral: CircleMinus,
  waiting: CircleDashed,
};

export function ToneIcon({ tone }: { tone: Tone }): ReactNode {
  const Icon = ICONS[tone];
  return <Icon className="tone-icon" data-tone={tone} aria-hidden />;
}

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      <ToneIcon tone={tone} />
      {children}
    </span>
  );
}

interface MessageProps extends HTMLAttributes<HTMLElement> {
  text: string;
  /** The element around the text, which takes the other props. By default there is none. */
  as?: "p" | "span" | "strong" | "h2" | "li" | "dd" | "summary";
}

/** Shows a message, with text in backticks as code. Nothing in it is read as HTML. */
export function Message({ text, as, ...attributes }: MessageProps): ReactNode {
  const Element = as ?? Fragment;
  const parts = text.split(/`([^`]*)`/);
  return (
    <Element {...attributes}>
      {parts.map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}
    </Element>
  );
}

export function ErrorBox({ text }: { text: string }): ReactNode {
  return (
    <Message as="p" className="callout-box" data-tone="error" role="alert" data-testid="error" text={text} />
  );
}

interface EmptyProps {
  tone?: Tone;
  title: string;
  error?: string;
  hint?: string;
  children?: ReactNode;
}

/** Fills a pane that has nothing else to show, and says why. */
export function Empty({ tone = "neutral", title, error, hint, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <ToneIcon tone={tone} />
      <strong>{title}</strong>
      {error && <Message as="p" role="alert" data-testid="error" text={error} />}
      {hint && <p className="hint">{hint}</p>}
      {children}
    </div>
  );
}

/** A progress indicator, hidden when the work is done. */
export function Progress({ done, total }: { done: number; total: number }): ReactNode {
  if (done >= total) return null;
  return (
    <label className="progress">
      <progress value={done} max={total} />
      Checked {withCommas(done)} of {withCommas(total)}
    </label>
  );
}
