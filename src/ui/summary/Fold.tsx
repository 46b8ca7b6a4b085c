import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useRemembered } from "../state/memory.ts";

interface Props {
  /** Under which it is remembered whether it is open. */
  name: string;
  title: string;
  children: ReactNode;
}

/** Detail that is drawn only once it is asked for. */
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
