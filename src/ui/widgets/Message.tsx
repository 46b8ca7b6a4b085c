import { Fragment, type HTMLAttributes, type ReactNode } from "react";

interface Props extends HTMLAttributes<HTMLElement> {
  text: string;
  /** The element around the text, which takes the other props. By default there is none. */
  as?: "p" | "span" | "strong" | "h2" | "li" | "dd" | "summary";
}

/** Shows a message, with text in backticks as code. Nothing in it is read as HTML. */
export function Message({ text, as, ...attributes }: Props): ReactNode {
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
