import { shallow } from "zustand/shallow";
import { encodeCase } from "../../case/codec.ts";
import { inUse } from "../../case/proof.ts";
import { Lru } from "../../engine/cache/lru.ts";
import { tab } from "./browser.ts";
import { caseAsShown, caseOf, caseStore, look, type OpenCase, type Place } from "./case-store.ts";
import { keep } from "./saving.ts";
import { runningVersions } from "./versions.ts";

/** Chromium accepts a longer address from `replaceState`, then fails to reload it. */
const LONGEST_ADDRESS = 2_000_000;
/** No catalog beyond this deflates to fit, and trying would stall the page. */
const LONGEST_CATALOG = 10_000_000;
const PAUSE_MS = 350;

/** What a history entry remembers: a place in a case, and never the work, which may have moved on. */
export interface Entry {
  caseId: string;
  sourceId: string | null;
  place: Partial<Place>;
  /** The time of work that could not be saved. The address holds it, and is newer than any earlier draft. */
  unsavedAt?: number;
}

/** Null for an address that was just typed or followed. */
export function currentEntry(): Entry | null {
  // Wiretype 0.1 marked an entry with the `id` of its draft.
  const { id, caseId = id, ...rest } = (tab.history.state ?? {}) as Partial<Entry> & { id?: string };
  return caseId === undefined ? null : { caseId, sourceId: null, place: {}, ...rest };
}

function entryOf({ caseId, sourceId, place: { focus: _focus, ...place } }: OpenCase): Entry {
  return { caseId, sourceId, place };
}

function record(method: "pushState" | "replaceState", entry: Entry, address?: string): void {
  try {
    tab.history[method](entry, "", address);
  } catch {
    // Safari rejects more than 100 in 30 seconds. The next pause writes the entry again.
  }
}

const bareAddress = (): string => tab.location.pathname + tab.location.search;

/** The cases that this page has shown, as they were left. */
export const leftCases = new Lru<string, OpenCase>(20);

/** Puts a case on screen: in a new history entry, or in the present one where the browser has already moved. */
export function show(open: OpenCase, entry: "new" | "present"): void {
  const left = caseStore.getState();
  leftCases.set(left.caseId, left);
  if (entry === "new" && left.caseId !== "") record("pushState", entryOf(open), bareAddress());
  else record("replaceState", { ...currentEntry(), ...entryOf(open) });
  caseStore.setState(open, true);
}

/** Brings back a case that this page has left, with any edits made to it since. */
export function showAgain({ caseId }: OpenCase): void {
  const open = leftCases.get(caseId);
  if (open && caseStore.getState().caseId !== caseId) show(open, "new");
}

/** A move that Back returns from, such as to another view. */
export function go(change: Partial<Place>): void {
  record("pushState", entryOf(caseStore.getState()));
  look(change);
}

/** Keeps the history entry and the address bar in step with the open case. */
export function keepAddress(): void {
  let timer: number | undefined;
  caseStore.subscribe((open, previous) => {
    const entry = currentEntry();
    if (entry?.caseId === open.caseId && !shallow(entryOf(open).place, entryOf(previous).place))
      record("replaceState", { ...entry, ...entryOf(open) });
    tab.clearTimeout(timer);
    if (previous.caseId === "" && open.draftId === null && open.sourceId === null) return;
    // Encoding a large catalog takes long enough to be felt, so it waits for a real pause in the typing.
    const pause = PAUSE_MS + Math.min(open.work.catalog.length / 1000, 2000);
    timer = tab.setTimeout(() => void writeAddress(open), pause);
  });
}

async function writeAddress(open: OpenCase): Promise<void> {
  const draftLags = !(await keep(open));
  // People copy the address, so it holds what is not in use only when nothing else does.
  const isOnlyCopy = draftLags || (open.isLinked && open.draftId === null);
  const state = isOnlyCopy ? caseOf(open) : inUse(caseAsShown(open));
  const fragment =
    state.catalog.length > LONGEST_CATALOG
      ? null
      : await encodeCase(state, runningVersions(state.sdk)).catch(() => null);
  // The user may have followed a link in the meantime.
  if (caseStore.getState() !== open || currentEntry()?.caseId !== open.caseId) return;
  const unsavedAt = draftLags ? (open.editedAt ?? 0) : undefined;
  const fits = fragment !== null && fragment.length < LONGEST_ADDRESS;
  record("replaceState", { ...entryOf(open), unsavedAt }, fits ? `#${fragment}` : bareAddress());
}
