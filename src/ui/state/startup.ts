import { NEW_CASE } from "../../case/case.ts";
import { bareId } from "../../engine/clients/ids.ts";
import { caseOfLink } from "../compute/workers.ts";
import { exampleCase, STORY_EXAMPLE } from "../story/examples.ts";
import { tab } from "./browser.ts";
import { caseOf, caseStore, changedSelection, createOpenCase, type OpenCase } from "./case-store.ts";
import { listDrafts } from "./drafts.ts";
import { currentEntry, type HistoryEntry, previousCases, showCase, syncAddressBar } from "./history.ts";
import { fromStoredCase, loadDraft, openDraft, openLink, tryOpen, withCodeFirst } from "./open-case.ts";
import { startAutosave, TAB_ID } from "./saving.ts";

/** Opens the first that exists: the case before a reload, a link, the CLI's catalog, the last draft, the example. */
export async function startUp(served?: (() => Promise<OpenCase>) | null): Promise<void> {
  startAutosave();
  syncAddressBar();
  tab.addEventListener("popstate", () => void openAddress());

  if (currentEntry() || hasLink()) await openAddress();
  else if (served) await tryOpen("The catalog", served);
  else {
    const [draft] = await listDrafts();
    if (draft) await openDraft(draft);
  }
  // Not through `tryOpen`, which would dismiss the error of the step that failed.
  if (caseStore.getState().caseId === "") showCase(await loadStory(), "present");
}

const hasLink = (): boolean => tab.location.hash.length > 1;

/** Opens the current URL: from its history entry if this tab showed it before, or else as a link. */
function openAddress(): Promise<boolean> {
  const entry = currentEntry();
  if (entry) return tryOpen("This page's case", () => loadEntry(entry), "present");
  return hasLink() ? openLink(tab.location.hash, "present") : tryOpen("The example", loadStory, "present");
}

/** Loads a history entry's case in its latest state, with the selection that the entry saved. */
async function loadEntry(entry: HistoryEntry): Promise<OpenCase> {
  const { caseId } = entry;
  const current = caseStore.getState();
  const known = current.caseId === caseId ? current : previousCases.get(caseId);
  // Back must not undo the choice of clients, which is a setting, nor make recorded values public.
  const { clients: _clients, wasRecorded: _wasRecorded, ...place } = entry.place;
  if (known) return { ...known, selection: changedSelection(known.selection, place) };

  const open = await restore(entry);
  // The entry does not say which version a bare id meant when it was written, but the stored case does.
  const { view, client } = open.opened;
  const version = entry.place.client === bareId(client) && { client };
  const restored = { ...open, caseId, selection: { ...open.selection, view, ...entry.place, ...version } };
  return withCodeFirst({ ...restored, opened: caseOf(restored) });
}

async function restore({ caseId, sourceId, unsavedAt = 0 }: HistoryEntry): Promise<OpenCase> {
  // A draft may have been edited since the entry was left, so it takes priority over the address.
  const drafts = (await listDrafts()).filter(({ savedAt }) => savedAt >= unsavedAt || !hasLink());
  const ofCase = drafts.filter((draft) => draft.caseId === caseId);
  const draft =
    ofCase.find(({ tabId }) => tabId === TAB_ID) ?? ofCase[0] ?? drafts.find(({ id }) => id === sourceId);
  if (draft) return loadDraft(draft);
  return hasLink() ? fromStoredCase(await caseOfLink(tab.location.hash), { isLinked: true }) : loadStory();
}

async function loadStory(): Promise<OpenCase> {
  return createOpenCase(
    await exampleCase(STORY_EXAMPLE).catch(() => ({ ...NEW_CASE, view: "catalog" as const })),
  );
}
