import type { DiffProps } from "./types.ts";

/** A diff's saved scroll position. It uses the lines of the text before, so it works in one column and in two. */
export interface DiffPosition {
  line: number;
  /** Pixels scrolled past the top of that line. */
  offset: number;
  /** The last request to show a line that was handled. */
  revealed?: DiffProps["reveal"];
}

const positions = new Map<string, DiffPosition>();

/** A diff with no key is not remembered. */
export function positionFor(key: string | undefined): DiffPosition {
  const position = positions.get(key ?? "") ?? { line: 1, offset: 0 };
  if (key) positions.set(key, position);
  return position;
}

/** Records `reveal`, and says whether it is new. Returning to a diff repeats the last request. */
export function takeReveal(position: DiffPosition, reveal: NonNullable<DiffProps["reveal"]>): boolean {
  const { before, after, requestedBy } = position.revealed ?? {};
  position.revealed = reveal;
  return reveal.before !== before || reveal.after !== after || reveal.requestedBy !== requestedBy;
}

/** For a change this near the start, scroll to the top. */
export function isNearTop({ before, after }: NonNullable<DiffProps["reveal"]>): boolean {
  return after !== undefined && Math.max(before, after) <= 6;
}
