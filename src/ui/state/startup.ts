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
  // Not as an attempt, which would take down the message on why the rest failed.
  if (caseStore.getState().caseId === "") show(await storyOpening(), "present");
}

const hasLink = (): boolean => tab.location.hash.length > 1;

/** An address with an entry was shown in this tab before; one without is a link. */
function openAddress(): Promise<boolean> {
  const entry = currentEntry();
  if (entry) return attempt("This page's case", () => returnTo(entry), "present");
  return hasLink() ? openLink(tab.location.hash, "present") : attempt("The example", storyOpening, "present");
}

/** The entry's place, in its case as that is now. */
async function returnTo(entry: Entry): Promise<OpenCase> {
  const { caseId } = entry;
  const shown = caseStore.getState();
  const known = shown.caseId === caseId ? shown : leftCases.get(caseId);
  if (known) return { ...known, place: moved(known.place, entry.place) };

  const open = await restore(entry);
  const placed = { ...open, caseId, place: { ...open.place, view: open.opened.view, ...entry.place } };
  return withCodeFirst({ ...placed, opened: caseOf(placed) });
}

async function restore({ caseId, sourceId, unsavedAt = 0 }: Entry): Promise<OpenCase> {
  // A draft may have been edited since the entry was left, so it goes before the address.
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
