/** One result of a benchmark. Ratios compare two things measured in the same run. */
export interface Measurement {
  name: string;
  value: number;
  unit: "ratio" | "ms";
  /** The highest value that meets the target, where there is one. */
  target?: number;
  /** The figures behind the value. */
  detail: string;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
}
