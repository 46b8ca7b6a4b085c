import { encodeCase } from "../../case/codec.ts";
import { storeCase } from "../../case/stored.ts";
import { downloadCase } from "../share/download.ts";
import { caseStore, currentCase, type OpenCase } from "./case-store.ts";
import { saveDraft } from "./drafts.ts";
import { dismiss, notify } from "./notices.ts";
import { readStored, writeStored } from "./storage.ts";
import { runningVersions } from "./versions.ts";

/** Chromium accepts a longer address from `replaceState`, then fails to reload it. */
const LONGEST_ADDRESS = 2_000_000;
/** Safari allows 100 `replaceState` calls in 30 seconds. */
const PAUSE_MS = 350;
const TAB_KEY = "wiretype.tab";

/** Kept with a history entry, to tell a reload from a link that was just opened. */
export interface EntryMark extends Pick<OpenCase, "id" | "isDraft"> {
  /** The draft could not be written, so the address is newer than it. */
  draftLags: boolean;
}

export function entryMark(): EntryMark | null {
  const mark = history.state as Partial<EntryMark> | null;
  return typeof mark?.id === "string"
    ? { id: mark.id, isDraft: mark.isDraft === true, draftLags: mark.draftLags === true }
    : null;
}

/** The case as this tab last showed it. The address may lag behind by one pause. It is given once, as later edits outdate it. */
export function takeCaseBeforeReload(id: string): string | null {
  const saved = readStored("sessionStorage", TAB_KEY);
  writeStored("sessionStorage", TAB_KEY, null);
  return saved?.startsWith(`${id}\n`) ? saved.slice(id.length + 1) : null;
}

/** Keeps the address bar and the draft in step with the open case. */
export function persistCase(): void {
  let timer: number | undefined;
  let unsaved = false;

  const save = async (): Promise<void> => {
    const open = currentCase();
    const inDraft = writeDraft(open);
    const inAddress = await writeAddress(open, !inDraft);
    unsaved = !inDraft && !inAddress;
    if (inDraft) dismiss("storage");
    else warnOfStorage(inAddress);
  };

  caseStore.subscribe((previous) => {
    const open = currentCase();
    clearTimeout(timer);
    if (previous.id !== open.id && timer !== undefined) writeDraft(previous);
    timer = undefined;
    if (entryMark()?.id !== open.id || previous.isDraft !== open.isDraft) mark(open);
    if (previous.id === "" && !open.isDraft) return;
    // Saving a large catalog takes long enough to be felt, so it waits for a real pause in the typing.
    const pause = PAUSE_MS + Math.min(open.state.catalog.length / 1000, 2000);
    timer = window.setTimeout(() => {
      timer = undefined;
      void save();
    }, pause);
  });

  addEventListener("pagehide", () => {
    const open = currentCase();
    if (timer !== undefined) writeDraft(open);
    const text = `${open.id}\n${storeCase(open.state, runningVersions(open.state.sdk))}`;
    if (!writeStored("sessionStorage", TAB_KEY, text)) writeStored("sessionStorage", TAB_KEY, null);
  });
  addEventListener("pageshow", ({ persisted }) => persisted && writeStored("sessionStorage", TAB_KEY, null));
  addEventListener("beforeunload", (event) => {
    if (unsaved) event.preventDefault();
  });
}

function mark({ id, isDraft }: OpenCase, draftLags = false, address?: string): void {
  history.replaceState({ id, isDraft, draftLags } satisfies EntryMark, "", address);
}

/** False when the user's work could not be stored. */
function writeDraft({ id, state, isDraft }: OpenCase): boolean {
  return !isDraft || saveDraft(id, state.catalogName, storeCase(state, runningVersions(state.sdk)));
}

async function writeAddress(open: OpenCase, draftLags: boolean): Promise<boolean> {
  const fragment = await encodeCase(open.state, runningVersions(open.state.sdk)).catch(() => null);
  const fits = fragment !== null && fragment.length < LONGEST_ADDRESS;
  // The user may have followed a link in the meantime.
  if (currentCase() === open && entryMark()?.id === open.id) {
    mark(open, draftLags, fits ? `#${fragment}` : location.pathname + location.search);
  }
  return fits;
}

function warnOfStorage(inAddress: boolean): void {
  const rest = inAddress
    ? "It is kept only in this page's address."
    : "It will be lost when this tab closes.";
  notify({
    topic: "storage",
    tone: "warning",
    message: `Your draft could not be saved: the browser's storage is full or switched off. ${rest}`,
    action: { label: "Download it", run: () => downloadCase(currentCase().state) },
  });
}
