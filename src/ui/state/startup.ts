import { BLANK_CASE } from "../../case/case.ts";
import { caseOfLink } from "../compute/reading.ts";
import { exampleCase, STORY_EXAMPLE } from "../story/examples.ts";
import { tab } from "./browser.ts";
import { caseOf, caseStore, moved, type OpenCase, openingOf } from "./case-store.ts";
import { listDrafts } from "./drafts.ts";
import { currentEntry, type Entry, keepAddress, leftCases, show } from "./history.ts";
import { attempt, draftOpening, openDraft, openLink, storedOpening, withCodeFirst } from "./opening.ts";
import { keepSaving, TAB_ID } from "./saving.ts";

/** Opens the first of these that there is: the case before a reload, a link, the CLI's catalog, the last draft, the example. */
export async function startUp(served?: () => Promise<OpenCase>): Promise<void> {
  keepSaving();
  keepAddress();
  tab.addEventListener("popstate", () => void openAddress());

  if (currentEntry() || hasLink()) await openAddress();
  else if (served) await attempt("The catalog", served);
  else {
    const [draft] = await listDrafts();
    if (draft) await openDraft(draft);
  }
  // Not through `tryOpen`, which would dismiss the error of the step that failed.
  if (caseStore.getState().caseId === "") show(await storyOpening(), "present");
}

const hasLink = (): boolean => tab.location.hash.length > 1;

/** An address with an entry was shown in this tab before; one without is a link. */
function openAddress(): Promise<boolean> {
  const entry = currentEntry();
  if (entry) return attempt("This page's case", () => loadEntry(entry), "present");
  return hasLink() ? openLink(tab.location.hash, "present") : attempt("The example", storyOpening, "present");
}

/** The entry's case in its latest state, with the entry's selection. */
async function loadEntry(entry: Entry): Promise<OpenCase> {
  const { caseId } = entry;
  const current = caseStore.getState();
  const known = current.caseId === caseId ? current : leftCases.get(caseId);
  if (known) return { ...known, place: moved(known.place, entry.place) };

  const open = await restore(entry);
  const restored = { ...open, caseId, place: { ...open.place, view: open.opened.view, ...entry.place } };
  return withCodeFirst({ ...restored, opened: caseOf(restored) });
}

async function restore({ caseId, sourceId, unsavedAt = 0 }: Entry): Promise<OpenCase> {
  // A draft may have been edited since the entry was left, so it takes priority over the address.
  const drafts = (await listDrafts()).filter(({ savedAt }) => savedAt >= unsavedAt || !hasLink());
  const ofCase = drafts.filter((draft) => draft.caseId === caseId);
  const draft =
    ofCase.find(({ tabId }) => tabId === TAB_ID) ?? ofCase[0] ?? drafts.find(({ id }) => id === sourceId);
  if (draft) return draftOpening(draft);
  return hasLink() ? storedOpening(await caseOfLink(tab.location.hash), { isLinked: true }) : storyOpening();
}

async function storyOpening(): Promise<OpenCase> {
  return openingOf(
    await exampleCase(STORY_EXAMPLE).catch(() => ({ ...BLANK_CASE, view: "catalog" as const })),
  );
}
