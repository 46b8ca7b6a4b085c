import { BLANK_CASE, type VersionedCase } from "../../engine/link/case.ts";
import { caseOfLink, caseOfStored } from "../compute/cases.ts";
import { exampleCase, STORY_EXAMPLE } from "../story/examples.ts";
import { currentCase, openCase } from "./case-store.ts";
import { listDrafts, readDraft } from "./drafts.ts";
import { notify } from "./notices.ts";
import { attempt, openDraft, openLink, openStored } from "./opening.ts";
import { entryMark, persistCase, takeCaseBeforeReload } from "./persistence.ts";

/** Opens the first of these that there is: the case before a reload, a link, the CLI's catalog, the last draft, the example. */
export async function startUp(): Promise<void> {
  persistCase();
  addEventListener("hashchange", () => void openAddress());
  const isServed = document.querySelector('meta[name="wiretype-session"]') !== null;
  if (isServed) followServedFile();

  const isAddressed = entryMark() !== null || location.hash.length > 1;
  if (isAddressed) await openAddress();
  else if (isServed) await attempt("The catalog", async () => openStored(await fetchServedCase()));
  else {
    const [draft] = listDrafts();
    if (draft) await openDraft(draft);
  }
  if (currentCase().id === "") await openStory();
  if (isServed && isAddressed) await refreshServedCatalog();
}

/** A history entry with a mark was shown in this tab before; one without is a link. */
function openAddress(): Promise<boolean> {
  const mark = entryMark();
  const hasLink = location.hash.length > 1;
  if (!mark && hasLink) return openLink(location.hash);
  return attempt("This page's case", async () => {
    const text = mark && (takeCaseBeforeReload(mark.id) ?? (hasLink ? null : readDraft(mark.id)));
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

async function fetchServedCase(): Promise<VersionedCase> {
  const response = await fetch("./session.json");
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return caseOfStored(text);
}

function followServedFile(): void {
  new EventSource("./session-events").addEventListener("message", () => void refreshServedCatalog());
}

/** Takes in the file's new text, unless the page has moved on to another catalog. */
async function refreshServedCatalog(): Promise<void> {
  const served = await fetchServedCase().catch(() => null);
  const { state, opened } = currentCase();
  if (served?.state.catalogName !== state.catalogName || served.state.catalog === state.catalog) return;
  const { catalog } = served.state;
  // Opening anew leaves any edits made in the page in their own draft.
  openCase({ ...state, catalog });
  const kept = state.catalog === opened.catalog ? "" : " Your edits are kept as a draft, under Open.";
  notify({ topic: "draft", tone: "done", message: `The file changed and was reloaded.${kept}` });
}
