import { isOwnCatalog, type Work } from "../../case/case.ts";
import { storeCase } from "../../case/stored.ts";
import { runningVersions } from "../../case/versions.ts";
import { pick } from "../../engine/json/value.ts";
import { downloadCase } from "../share/download.ts";
import { readStored, tab, writeStored } from "./browser.ts";
import {
  caseOf,
  caseStore,
  editWork,
  newId,
  type OpenCase,
  type PageSelection,
  timestamp,
} from "./case-store.ts";
import { type Draft, deleteDraft, listDrafts, putDraft, readDraft } from "./drafts.ts";
import { dismiss, notify } from "./notices.ts";

const TAB_KEY = "wiretype.tab-id";
/** This tab's id, kept across reloads. It is stored only while unloaded, so a duplicated tab gets a new id. */
export const TAB_ID = readStored("sessionStorage", TAB_KEY) ?? newId();

/** A larger text is too slow to save on each key press, so saving it is debounced. */
const LARGE_TEXT = 300_000;
const DEBOUNCE_MS = 800;

/** The last write that was started. */
let last: { open: OpenCase; succeeded: Promise<boolean> } | undefined;
/** The last write that succeeded. */
let saved: OpenCase | undefined;

/** Saves a case to its draft, if it has one. False when that failed. */
export function saveDraft(open: OpenCase): Promise<boolean> {
  const { draftId, work, editedAt, caseId } = open;
  if (draftId === null) return Promise.resolve(true);
  if (last?.open === open) return last.succeeded;

  const hasCatalog = (other?: OpenCase): boolean =>
    other?.draftId === draftId && other.work.catalog === work.catalog;
  const draft = {
    id: draftId,
    name: draftName(open),
    savedAt: editedAt ?? timestamp(),
    isEdited: editedAt !== null,
    caseId,
    tabId: TAB_ID,
  };
  const stored = storeCase({ ...caseOf(open), catalog: "" }, runningVersions(open.selection));
  const isCatalogSaved = hasCatalog(saved) && hasCatalog(last?.open);
  const succeeded = putDraft(draft, { stored, catalog: work.catalog }, isCatalogSaved).then(
    () => {
      saved = open;
      dismiss("storage");
      return true;
    },
    () => {
      warnStorageFailed();
      return false;
    },
  );
  last = { open, succeeded };
  return succeeded;
}

/** Pasted code is named after its server, or else its first tool or export. */
function draftName({ work, selection: { converter } }: OpenCase): string {
  if (!isOwnCatalog(converter)) return work.catalogName || (work.error ? "Pasted error" : "");
  const name = /(?:Server\(\s*\{\s*name:|Tool\(|\.tool\(|export const)\s*["'`]?([\w@/.-]+)/.exec(
    work.code[converter] ?? "",
  );
  return name ? `${name[1]} (code)` : "Pasted code";
}

function warnStorageFailed(): void {
  notify({
    topic: "storage",
    tone: "warning",
    message: "Your draft could not be saved: the browser's storage is full or switched off.",
    action: { label: "Download it", run: () => downloadCase(caseOf()) },
  });
}

/** Saves work that was just replaced on screen, and then offers Undo, or a download if saving failed. */
export async function notifyReplaced(previous: OpenCase, what: string, undo: () => void): Promise<void> {
  if (await saveDraft(previous)) {
    const message = previous.editedAt === null ? what : `${what} Your earlier work is kept, under Open.`;
    return notify({ topic: "draft", tone: "done", message, action: { label: "Undo", run: undo } });
  }
  notify({
    topic: `lost ${previous.draftId}`,
    tone: "warning",
    message: `${what} Your earlier work could not be saved, and will be lost when this page closes.`,
    action: { label: "Download it", run: () => downloadCase(caseOf(previous)) },
  });
}

/** An edit that may overwrite the user's work. If it does, `what` says so: the old state stays as a draft, with Undo. */
export function replaceWork(
  change: Partial<Work>,
  what: string | false,
  selection?: Partial<PageSelection>,
): void {
  const before = caseStore.getState();
  const undo = (): void => {
    if (caseStore.getState().caseId !== before.caseId) return;
    editWork(pick(before.work, Object.keys(change) as (keyof Work)[]), {}, newId());
  };
  if (what) void notifyReplaced(before, what, undo);
  editWork(change, selection, what ? newId() : undefined);
}

/** Deletes a draft, and returns a function that restores it. If it is the open case's, the next edit makes a new one. */
export async function discardDraft(draft: Draft): Promise<() => Promise<unknown>> {
  if (caseStore.getState().draftId === draft.id) caseStore.setState({ draftId: null, editedAt: null });
  const content = await readDraft(draft.id);
  await deleteDraft(draft.id);
  return async () => content && putDraft(draft, content, false).then(listDrafts, warnStorageFailed);
}

export function startAutosave(): void {
  let timer: number | undefined;
  const flush = (open = caseStore.getState()): void => {
    if (timer === undefined) return;
    tab.clearTimeout(timer);
    timer = undefined;
    void saveDraft(open);
  };

  caseStore.subscribe((open, previous) => {
    const { work, draftId } = open;
    if (draftId !== previous.draftId && draftId !== null) flush(previous);
    else if (open.caseId !== previous.caseId) flush(previous);
    else if (work === previous.work) return;
    tab.clearTimeout(timer);
    const baseline = work.review?.kind === "catalog" ? work.review.catalog : "";
    const size = (work.catalog === previous.work.catalog ? 0 : work.catalog.length) + baseline.length;
    timer = tab.setTimeout(() => flush(), DEBOUNCE_MS);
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
    // Warn only for a large catalog: a small one is saved in time, or else is kept in the URL.
    if (draftId !== null && saved?.work !== work && work.catalog.length >= LARGE_TEXT) event.preventDefault();
  });
}
