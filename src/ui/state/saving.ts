import type { Work } from "../../case/case.ts";
import { storeCase } from "../../case/stored.ts";
import { downloadCase } from "../share/download.ts";
import { tab } from "./browser.ts";
import { caseOf, caseStore, type EditOptions, edit, newId, type OpenCase, timestamp } from "./case-store.ts";
import { deleteDraft, saveDraft } from "./drafts.ts";
import { pick } from "./fields.ts";
import { dismiss, notify } from "./notices.ts";
import { readStored, writeStored } from "./storage.ts";
import { runningVersions } from "./versions.ts";

const TAB_KEY = "wiretype.tab-id";
/** The same after a reload. It is in storage only while the page is away, so a duplicated tab gets its own. */
export const TAB_ID = readStored("sessionStorage", TAB_KEY) ?? newId();

/** Writing more than this with each key press would be felt, so it waits for a pause in the typing. */
const LARGE_TEXT = 300_000;
const PAUSE_MS = 800;

/** The last write that was begun. */
let last: { open: OpenCase; isKept: Promise<boolean> } | undefined;
/** The last that ended well. */
let saved: OpenCase | undefined;

/** Saves a case to its draft, if it has one. False when that failed. */
export function keep(open: OpenCase): Promise<boolean> {
  const { draftId, work, editedAt, caseId } = open;
  if (draftId === null) return Promise.resolve(true);
  if (last?.open === open) return last.isKept;

  const hasCatalog = (other?: OpenCase): boolean =>
    other?.draftId === draftId && other.work.catalog === work.catalog;
  const draft = {
    id: draftId,
    name: work.catalogName,
    savedAt: editedAt ?? timestamp(),
    isEdited: editedAt !== null,
    caseId,
    tabId: TAB_ID,
  };
  const stored = storeCase({ ...caseOf(open), catalog: "" }, runningVersions(open.place.sdk));
  const isKept = saveDraft(
    draft,
    { stored, catalog: work.catalog },
    hasCatalog(saved) && hasCatalog(last?.open),
  ).then(
    () => {
      saved = open;
      dismiss("storage");
      return true;
    },
    () => {
      warnOfStorage();
      return false;
    },
  );
  last = { open, isKept };
  return isKept;
}

function warnOfStorage(): void {
  notify({
    topic: "storage",
    tone: "warning",
    message: "Your draft could not be saved: the browser's storage is full or switched off.",
    action: { label: "Download it", run: () => downloadCase(caseOf()) },
  });
}

/** Says what became of work that is no longer on screen, once that is known. */
export async function tellOfLeaving(left: OpenCase, what: string, undo: () => void): Promise<void> {
  if (await keep(left)) {
    const message = left.editedAt === null ? what : `${what} Your earlier work is kept, under Open.`;
    return notify({ topic: "draft", tone: "done", message, action: { label: "Undo", run: undo } });
  }
  notify({
    topic: `lost ${left.draftId}`,
    tone: "warning",
    message: `${what} Your earlier work could not be saved, and will be lost when this page closes.`,
    action: { label: "Download it", run: () => downloadCase(caseOf(left)) },
  });
}

/** An edit that wipes out something of the user's. What they had stays behind as a draft, and Undo is offered. */
export function replaceWork(change: Partial<Work>, what: string, place?: EditOptions["place"]): void {
  const before = caseStore.getState();
  const undo = (): void => {
    if (caseStore.getState().caseId !== before.caseId) return;
    edit(pick(before.work, Object.keys(change) as (keyof Work)[]), { inNewDraft: true });
  };
  void tellOfLeaving(before, what, undo);
  edit(change, { place, inNewDraft: true });
}

/** The open case's own draft is made anew by the next edit. */
export async function discardDraft(id: string): Promise<void> {
  if (caseStore.getState().draftId === id) caseStore.setState({ draftId: null, editedAt: null });
  await deleteDraft(id);
}

/** Saves work as it changes. */
export function keepSaving(): void {
  let waiting: number | undefined;
  const flush = (open = caseStore.getState()): void => {
    if (waiting === undefined) return;
    tab.clearTimeout(waiting);
    waiting = undefined;
    void keep(open);
  };

  caseStore.subscribe((open, previous) => {
    const { work, draftId } = open;
    if (draftId !== previous.draftId && draftId !== null) flush(previous);
    else if (open.caseId !== previous.caseId) flush(previous);
    else if (work === previous.work) return;
    tab.clearTimeout(waiting);
    const baseline = work.review?.kind === "catalog" ? work.review.catalog : "";
    const size = (work.catalog === previous.work.catalog ? 0 : work.catalog.length) + baseline.length;
    waiting = tab.setTimeout(() => flush(), PAUSE_MS);
    if (size < LARGE_TEXT || draftId !== previous.draftId) flush();
  });

  writeStored("sessionStorage", TAB_KEY, null);
  tab.addEventListener("pageshow", () => writeStored("sessionStorage", TAB_KEY, null));
  tab.addEventListener("pagehide", () => {
    flush();
    writeStored("sessionStorage", TAB_KEY, TAB_ID);
  });
  tab.addEventListener("beforeunload", (event) => {
    flush();
    const { work, draftId } = caseStore.getState();
    // A small write is sure to end in time, and a small case that cannot be saved is in the address.
    if (draftId !== null && saved?.work !== work && work.catalog.length >= LARGE_TEXT) event.preventDefault();
  });
}
