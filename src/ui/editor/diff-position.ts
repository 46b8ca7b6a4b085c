import type { DiffProps } from "./types.ts";

/** Where a diff was left. It goes by the lines of the text before, so it holds in one column and in two. */
export interface DiffPosition {
  line: number;
  /** Pixels scrolled past the top of that line. */
  offset: number;
  /** The last request to show a line that was met. */
  revealed?: DiffProps["reveal"];
}

const positions = new Map<string, DiffPosition>();

/** A diff with no key is not remembered. */
export function positionFor(key: string | undefined): DiffPosition {
  const position = positions.get(key ?? "") ?? { line: 1, offset: 0 };
  if (key) positions.set(key, position);
  return position;
}

/** Whether `reveal` is still to be met. Coming back to a diff asks again for what was shown before. */
export function takeReveal(position: DiffPosition, reveal: DiffProps["reveal"]): boolean {
  const { revealed } = position;
  if (!reveal) return false;
  position.revealed = reveal;
  return (
    reveal.before !== revealed?.before ||
    reveal.after !== revealed.after ||
    reveal.askedBy !== revealed.askedBy
  );
}

/** A change this near the start is shown with all that leads up to it. */
export function isNearTop({ before, after }: NonNullable<DiffProps["reveal"]>): boolean {
  return after !== undefined && Math.max(before, after) <= 6;
}
