/**
 * The versions of a client in which a rule holds, written as in MDN's compatibility data.
 * A bound such as "≤2.1.190" means that it was seen there, and that the change may be older.
 */
export interface VersionRange {
  /** The first version that does it. Left out where nobody knows of a version that does not. */
  added?: string;
  /** The first version that no longer does it, or "unknown" where it was seen only in older versions. */
  removed?: string;
  /** The versions in between where the details changed, such as a limit. The rule's hooks ask `isSince`. */
  changed?: readonly string[];
}

/** Compares versions such as "2.1.99" and "≤2.1.100", number by number. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [a, b].map((version) => version.match(/\d+/g)?.map(Number) ?? []) as [
    number[],
    number[],
  ];
  return left.map((part, index) => part - (right[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

export function holdsIn(range: VersionRange | undefined, version: string): boolean {
  const { added, removed } = range ?? {};
  const isAdded = !added || added.startsWith("≤") || compareVersions(version, added) >= 0;
  return isAdded && (!removed || compareVersions(version, removed) < 0);
}
