import type { ReactNode } from "react";
import { withCommas } from "../../engine/text.ts";
import { useRemembered } from "../state/memory.ts";
import { LinkButton } from "./controls.tsx";

const PAGE = 12;

interface Props<T> {
  /** The key that remembers how many are shown. */
  name: string;
  items: T[];
  /** How many are shown at first. */
  first?: number;
  children(item: T): ReactNode;
}

/** A list that shows its first items, and more on request. */
export function Paged<T>({ name, items, first = PAGE, children }: Props<T>): ReactNode {
  const [shown, setShown] = useRemembered(`${name} rows`, first);
  const rest = items.length - shown;
  return (
    <ul className="rows">
      {items.slice(0, shown).map((item, index) => (
        <li key={index}>{children(item)}</li>
      ))}
      {rest > 0 && (
        <li>
          <LinkButton
            label={`Show more (${withCommas(rest)} left)`}
            onClick={() => setShown(shown + PAGE * 4)}
          />
        </li>
      )}
    </ul>
  );
}
