/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(
  items: readonly Item[],
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** The first item for each key. */
export function uniqueBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}

/** True if `only` lists the name. An absent `only` means all tools. */
export function isAmong(only: readonly string[] | undefined, name: string): boolean {
  return only?.includes(name) ?? true;
}

/** The first number from 1 that passes a test which all later ones pass too. It is `last` if no earlier one does. */
export function bisect(last: number, passes: (number: number) => boolean): number {
  let [low, high] = [1, last];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
