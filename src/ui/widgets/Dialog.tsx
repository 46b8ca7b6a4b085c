import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { closeDialog } from "../layout/dialogs.ts";
import { IconButton } from "./controls.tsx";

interface Props {
  title: string;
  wide?: boolean;
  actions?: ReactNode;
  children: ReactNode;
}

/** The browser's own modal dialog, which traps and returns focus. */
export function Dialog({ title, wide, actions, children }: Props): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    element.current?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => (opener instanceof HTMLElement ? opener.focus() : undefined);
  }, []);
  return (
    <dialog ref={element} className="dialog" data-wide={wide} aria-labelledby={titleId} onClose={closeDialog}>
      <div className="dialog-head">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon={X} label="Close" onClick={closeDialog} />
      </div>
      <div className="dialog-body">{children}</div>
      {actions && <div className="dialog-actions">{actions}</div>}
    </dialog>
  );
}
