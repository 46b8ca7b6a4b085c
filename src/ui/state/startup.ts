import { BLANK_CASE } from "../../case/case.ts";
import { caseOfLink, caseOfStored } from "../compute/cases.ts";
import { exampleCase, STORY_EXAMPLE } from "../story/examples.ts";
import { currentCase, openCase } from "./case-store.ts";
import { listDrafts, readDraft } from "./drafts.ts";
import { attempt, openDraft, openLink, openStored } from "./opening.ts";
import { entryMark, persistCase, takeCaseBeforeReload } from "./persistence.ts";
import { fetchServedCase, followServedFile, IS_SERVED } from "./served.ts";

/** Opens the first of these that there is: the case before a reload, a link, the CLI's catalog, the last draft, the example. */
export async function startUp(): Promise<void> {
  persistCase();
  addEventListener("hashchange", () => void openAddress());

  const isAddressed = entryMark() !== null || location.hash.length > 1;
  if (isAddressed) await openAddress();
  else if (IS_SERVED) await attempt("The catalog", async () => openStored(await fetchServedCase()));
  else {
    const [draft] = listDrafts();
    if (draft) await openDraft(draft);
  }
  if (currentCase().id === "") await openStory();
  if (IS_SERVED) followServedFile();
}

/** A history entry with a mark was shown in this tab before; one without is a link. */
function openAddress(): Promise<boolean> {
  const mark = entryMark();
  const hasLink = location.hash.length > 1;
  if (!mark && hasLink) return openLink(location.hash);
  return attempt("This page's case", async () => {
    // The draft may have been edited since this entry was left, so it goes before the address.
    const text =
      mark && (takeCaseBeforeReload(mark.id) ?? (hasLink && mark.draftLags ? null : readDraft(mark.id)));
    if (!mark || (text === null && !hasLink)) await openStory();
    else openStored(await (text === null ? caseOfLink(location.hash) : caseOfStored(text)), mark);
  });
}

/** The last resort. It leaves standing any message on why the rest failed. */
async function openStory(): Promise<void> {
  try {
    openCase(await exampleCase(STORY_EXAMPLE));
  } catch {
    openCase({ ...BLANK_CASE, view: "catalog" });
  }
}
