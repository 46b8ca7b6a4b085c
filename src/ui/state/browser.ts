import { attempt } from "../../engine/errors.ts";

/** This folder reaches the browser only through here. Each load binds its own, so tests can fake several tabs. */
export const tab: Window = window;

type Area = "localStorage" | "sessionStorage";

/** Even reading `localStorage` itself throws if the browser has it switched off. */
export function readStored(area: Area, key: string): string | null {
  return attempt(() => tab[area].getItem(key)) ?? null;
}

/** Writes to browser storage, and ignores a failure. A null value removes the key. */
export function writeStored(area: Area, key: string, value: string | null): void {
  // Storage may be full or switched off. The page works without these values.
  attempt(() => (value === null ? tab[area].removeItem(key) : tab[area].setItem(key, value)));
}
