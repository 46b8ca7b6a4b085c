import { shallow } from "zustand/shallow";
import { encodeCase } from "../../case/codec.ts";
import { holdsRecorded, inUse } from "../../case/minimal-case.ts";
import { runningVersions } from "../../case/versions.ts";
import { Lru } from "../../engine/cache/lru.ts";
import { attempt } from "../../engine/errors.ts";
import { tab } from "./browser.ts";
import {
  caseAsShown,
  caseOf,
  caseStore,
  type OpenCase,
  type PageSelection,
  setSelection,
} from "./case-store.ts";
import { saveDraft } from "./saving.ts";

/** The longest URL to write. Chromium accepts a longer one from `replaceState`, then fails to reload it. */
const MAX_URL_LENGTH = 2_000_000;
/** A longer catalog does not fit in a URL even when compressed, and trying would stall the page. */
const MAX_CATALOG_LENGTH = 10_000_000;
const DEBOUNCE_MS = 350;

/** The state of a browser history entry. It holds the selection only, since the work may be edited later. */
export interface HistoryEntry {
  caseId: string;
  sourceId: string | null;
  /** The selection. The name is part of the stored format. */
  place: Partial<PageSelection>;
  /** When saving the work failed. The URL then holds that work, and is newer than any draft saved before. */
  unsavedAt?: number;
}

/** The current history entry's state. Null for a URL that was just typed or followed. */
export function currentEntry(): HistoryEntry | null {
  // Wiretype 0.1 marked an entry with the `id` of its draft.
  const { id, caseId = id, ...rest } = (tab.history.state ?? {}) as Partial<HistoryEntry> & { id?: string };
  return caseId === undefined ? null : { caseId, sourceId: null, place: {}, ...rest };
}

function entryOf({ caseId, sourceId, selection: { focus: _focus, ...selection } }: OpenCase): HistoryEntry {
  return { caseId, sourceId, place: selection };
}

function writeEntry(method: "pushState" | "replaceState", entry: HistoryEntry, address?: string): void {
  // Safari allows only 100 history writes in 30 seconds. The next update writes the entry again.
  attempt(() => tab.history[method](entry, "", address));
}

const urlWithoutFragment = (): string => tab.location.pathname + tab.location.search;

/** The cases that this page has shown, each in its last state. */
export const previousCases = new Lru<string, OpenCase>(20);

/** Shows a case in a new history entry, or in the current one if the browser has already navigated. */
export function showCase(open: OpenCase, entry: "new" | "present"): void {
  const previous = caseStore.getState();
  previousCases.set(previous.caseId, previous);
  if (entry === "new" && previous.caseId !== "") writeEntry("pushState", entryOf(open), urlWithoutFragment());
  else writeEntry("replaceState", { ...currentEntry(), ...entryOf(open) });
  caseStore.setState(open, true);
}

/** Shows an earlier case of this page again, with its edits. */
export function reopenCase({ caseId }: OpenCase): void {
  const open = previousCases.get(caseId);
  if (open && caseStore.getState().caseId !== caseId) showCase(open, "new");
}

/** Changes the selection in a new history entry, so that Back undoes it. */
export function navigate(change: Partial<PageSelection>): void {
  writeEntry("pushState", entryOf(caseStore.getState()));
  setSelection(change);
}

/** Keeps the history entry and the address bar in sync with the open case. */
export function syncAddressBar(): void {
  let timer: number | undefined;
  caseStore.subscribe((open, previous) => {
    const entry = currentEntry();
    if (entry?.caseId === open.caseId && !shallow(entryOf(open).place, entryOf(previous).place))
      writeEntry("replaceState", { ...entry, ...entryOf(open) });
    // The first verdict moves the focus by itself, and the page's plain address should stay.
    const { focus } = open.selection;
    if (timer === undefined && focus?.by === "verdict" && focus !== previous.selection.focus) return;
    tab.clearTimeout(timer);
    if (previous.caseId === "" && open.draftId === null && open.sourceId === null) return;
    // Encoding a large catalog is slow, so the delay grows with its size.
    const delay = DEBOUNCE_MS + Math.min(open.work.catalog.length / 1000, 2000);
    timer = tab.setTimeout(() => void writeUrl(open), delay);
  });
}

async function writeUrl(open: OpenCase): Promise<void> {
  const isUnsaved = !(await saveDraft(open));
  // Users share the address, so it holds unused inputs only when they are stored nowhere else.
  const isOnlyInLink = open.isLinked && open.draftId === null;
  const state = isUnsaved || isOnlyInLink ? caseOf(open) : inUse(caseAsShown(open));
  const fragment =
    state.catalog.length > MAX_CATALOG_LENGTH || (!isOnlyInLink && holdsRecorded(state))
      ? null
      : await encodeCase(state, runningVersions(state)).catch(() => null);
  // The user may have followed a link in the meantime.
  if (caseStore.getState() !== open || currentEntry()?.caseId !== open.caseId) return;
  const unsavedAt = isUnsaved ? (open.editedAt ?? 0) : undefined;
  const fits = fragment !== null && fragment.length < MAX_URL_LENGTH;
  writeEntry("replaceState", { ...entryOf(open), unsavedAt }, fits ? `#${fragment}` : urlWithoutFragment());
}
