import type { DiffProps } from "./types.ts";

/** A diff's saved scroll position. It counts lines of the `before` text, so it works in one column and in two. */
export interface DiffPosition {
  line: number;
  /** Pixels scrolled past the top of that line. */
  offset: number;
  /** The last request to show a line that was handled. */
  revealed?: DiffProps["reveal"];
}

const positions = new Map<string, DiffPosition>();

/** The saved scroll position of the diff with this key. Without a key, nothing is saved. */
export function positionFor(key: string | undefined): DiffPosition {
  const position = positions.get(key ?? "") ?? { line: 1, offset: 0 };
  if (key) positions.set(key, position);
  return position;
}

/** Records a scroll request, and returns whether it is new. A diff that is shown again repeats its last one. */
export function takeReveal(position: DiffPosition, reveal: NonNullable<DiffProps["reveal"]>): boolean {
  const { before, after, requestedBy } = position.revealed ?? {};
  position.revealed = reveal;
  return reveal.before !== before || reveal.after !== after || reveal.requestedBy !== requestedBy;
}

/** True if a change is so near the start that the diff should scroll to the top. */
export function isNearTop({ before, after }: NonNullable<DiffProps["reveal"]>): boolean {
  return after !== undefined && Math.max(before, after) <= 6;
}
