import { diffArrays } from "diff";

/** A line of a one-column diff, with its line number in each text that has it. */
export interface InterleavedLine {
  text: string;
  before?: number;
  after?: number;
}

/** With more changed lines than this, the two texts are shown one after the other. */
const MAX_CHANGED_LINES = 3000;

/** Merges two JSON texts into a one-column diff. A line that only gained or lost a comma counts as unchanged. */
export function interleave(before: string, after: string): InterleavedLine[] {
  const [was, is] = [before.split("\n"), after.split("\n")];
  const bare = (lines: string[]): string[] => lines.map((line) => line.replace(/,$/, ""));
  const runs = diffArrays(bare(was), bare(is), { maxEditLength: MAX_CHANGED_LINES }) ?? [
    { count: was.length, removed: true, added: false },
    { count: is.length, removed: false, added: true },
  ];
  const at = { before: 0, after: 0 };
  return runs.flatMap(({ count, removed, added }) =>
    Array.from({ length: count }, (): InterleavedLine => {
      const numbers = { before: added ? undefined : ++at.before, after: removed ? undefined : ++at.after };
      return { text: (removed ? was[at.before - 1] : is[at.after - 1]) as string, ...numbers };
    }),
  );
}
