import { type ReactNode, useState } from "react";

const PAGE = 12;

/** A list that starts short, however long it is. */
export function Paged<T>({ items, children }: { items: T[]; children(item: T): ReactNode }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const rest = items.length - shown;
  return (
    <ul className="rows">
      {items.slice(0, shown).map((item, index) => (
        <li key={index}>{children(item)}</li>
      ))}
      {rest > 0 && (
        <li>
          <button type="button" className="link-button" onClick={() => setShown(shown + PAGE * 4)}>
            Show more ({rest.toLocaleString("en-US")} left)
          </button>
        </li>
      )}
    </ul>
  );
}
