import type { Route } from "./stage.ts";

/** The sent names of a whole list, with the numbers that the client adds where an earlier tool has the name. */
export function numberNames({ stages }: Route, names: readonly string[]): string[] {
  const numbered = stages.find((stage) => stage.numbered)?.numbered;
  const counts = new Map<string, number>();
  return names.map((name) => {
    const ordinal = (counts.get(name) ?? 0) + 1;
    counts.set(name, ordinal);
    return (ordinal > 1 && numbered?.(name, ordinal)) || name;
  });
}
