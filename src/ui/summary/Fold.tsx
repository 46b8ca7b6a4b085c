import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useRemembered } from "../state/memory.ts";

interface Props {
  /** The key that remembers whether it is open. */
  name: string;
  title: string;
  children: ReactNode;
}

/** A collapsible section. Its content is rendered only while it is open. */
export function Fold({ name, title, children }: Props): ReactNode {
  const [isOpen, setOpen] = useRemembered(name, false);
  return (
    <div className="fold">
      <button type="button" className="fold-title" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <ChevronRight aria-hidden />
        {title}
      </button>
      {isOpen && children}
    </div>
  );
}
