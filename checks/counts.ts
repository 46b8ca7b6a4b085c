import { afterAll } from "vitest";

/** Gives a function that adds to a named count. The counts are printed after the file's tests. */
export function useCounts(title: string) {
  const counts = new Map<string, number>();
  afterAll(() => {
    for (const [name, count] of counts) console.log(`${title}: ${count.toLocaleString("en")} ${name}`);
  });
  return (name: string, amount = 1) => void counts.set(name, (counts.get(name) ?? 0) + amount);
}
