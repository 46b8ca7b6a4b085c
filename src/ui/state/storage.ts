import { tab } from "./browser.ts";

type Area = "localStorage" | "sessionStorage";

// Even reading `localStorage` itself throws if the browser has it switched off.

export function readStored(area: Area, key: string): string | null {
  try {
    return tab[area].getItem(key);
  } catch {
    return null;
  }
}

/** Writes to browser storage, and ignores a failure. A null value removes the key. */
export function writeStored(area: Area, key: string, value: string | null): void {
  try {
    if (value === null) tab[area].removeItem(key);
    else tab[area].setItem(key, value);
  } catch {
    // Storage is full or switched off. The page works without these values.
  }
}
