import type { MergedSchema, Union } from "./merger.ts";

/** One combination of branches: one from each union of a merged schema. */
export interface Alternative {
  /** The chosen branches with the keywords around them. Its `unions` are already decided. */
  merged: MergedSchema;
  choices: { union: Union; index: number }[];
}

interface Search {
  /** Which keywords come first in the merged schema: those of the branch, or those beside the union. */
  first: "branch" | "outer";
  /** Unions whose branches are among the sources already. */
  decided?: Union[];
  /** Unions multiply, so only this many branches are taken. */
  maxSteps?: number;
}

/** Visits the alternatives in the order of their branches, until `visit` returns false. Returns true if it visited them all. */
export function forEachAlternative(
  start: MergedSchema,
  { first, decided = [], maxSteps = 1000 }: Search,
  visit: (alternative: Alternative) => boolean,
): boolean {
  let steps = 0;
  const decide = (alternative: Alternative): boolean => {
    const { merged, choices } = alternative;
    const union = merged.unions.find(
      (each) => !decided.includes(each) && choices.every((made) => made.union !== each),
    );
    if (!union) return visit(alternative);
    steps += choices.length;
    return union.branches.every((branch, index) => {
      if (++steps > maxSteps) return false;
      const sources = first === "branch" ? [branch, ...merged.sources] : [...merged.sources, branch];
      return decide({ merged: merged.merger.merge(sources), choices: [...choices, { union, index }] });
    });
  };
  return decide({ merged: start, choices: [] });
}
