import { readFileSync } from "node:fs";
import { readCatalog } from "../../src/engine/catalog/read.ts";
import type { Catalog } from "../../src/engine/catalog/types.ts";

/** Counts the facts that a check tries, and keeps those that do not hold. */
export class Tally {
  tried = 0;
  readonly misses: string[] = [];

  expect(holds: boolean, fact: string): void {
    this.tried++;
    if (!holds) this.misses.push(fact);
  }
}

/** Gives a remark with its figures, if it has any. */
export type Check = (sharedDir: string, tally: Tally) => Promise<string | undefined>;

export function catalogAt(file: string): Catalog {
  return readCatalog(readFileSync(file));
}
