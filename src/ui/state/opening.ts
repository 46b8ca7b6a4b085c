import { BLANK_CASE, type Case, isOwnCatalog, type OwnCodeId, type VersionedCase } from "../../case/case.ts";
import { codeInUse } from "../../case/proof.ts";
import { isStoredCase } from "../../case/stored.ts";
import { decodeText } from "../../engine/catalog/decode.ts";
import { exceedsSizeLimit, MAX_CATALOG_BYTES, TOO_LARGE } from "../../engine/catalog/limits.ts";
import { messageOf } from "../../engine/errors.ts";
import { caseOfLink, caseOfStored, readCatalogText } from "../compute/reading.ts";
import { currentResults } from "../compute/results.ts";
import { EXAMPLES, type Example, exampleCase } from "../story/examples.ts";
import {
  caseOf,
  caseStore,
  currentPlace,
  currentWork,
  edit,
  newId,
  type OpenCase,
  openingOf,
  timestamp,
} from "./case-store.ts";
import { type Draft, listDrafts, readDraft } from "./drafts.ts";
import { go, show, showAgain } from "./history.ts";
import { dismiss, notify } from "./notices.ts";
import { keep, replaceWork, TAB_ID, tellOfLeaving } from "./saving.ts";
import { versionNote } from "./versions.ts";

const PUBLISHED_ONLY =
  "This case holds only what its server published. Its sender saw that server's own zod too, so findings and verdicts may differ.";

let latestRequest = 0;

/** Opens the case that `load` returns, unless a later request came first. On failure it shows an error, and the current case stays open. */
export async function attempt(
  what: string,
  load: () => OpenCase | Promise<OpenCase>,
  entry: "new" | "present" = "new",
): Promise<boolean> {
  const request = ++latestRequest;
  try {
    dismiss("open", "versions", "draft", "fix");
    const open = await load();
    if (request !== latestRequest) return false;
    const previous = caseStore.getState();
    show(open, entry);
    if (previous.editedAt !== null && previous.caseId !== open.caseId)
      void tellOfLeaving(previous, "Another case is open.", () => showAgain(previous));
    return true;
  } catch (error) {
    tellOfUnopened(what, error);
    return false;
  }
}

export function tellOfUnopened(what: string, error: unknown): void {
  notify({ topic: "open", tone: "error", message: `${what} could not be opened. ${messageOf(error)}` });
}

export function storedOpening({ state, versions }: VersionedCase, rest?: Partial<OpenCase>): OpenCase {
  const message = versionNote(versions, state.sdk);
  if (message) notify({ topic: "versions", tone: "info", message });
  return withCodeFirst(openingOf(state, rest));
}

/** A link or a case file. Its sender may have had the server's zod schemas too. */
function sharedOpening(shared: VersionedCase, rest: Partial<OpenCase>): OpenCase {
  if (shared.state.wasObserved && !currentResults().served)
    notify({ topic: "open", tone: "info", message: PUBLISHED_ONLY });
  return storedOpening(shared, rest);
}

/** Code that has not run yet is shown first, with its Run button. */
export function withCodeFirst(open: OpenCase): OpenCase {
  return codeInUse(open.opened).length > 0 ? { ...open, place: { ...open.place, view: "own" } } : open;
}

export function openLink(link: string, entry?: "present"): Promise<boolean> {
  return attempt("This link", async () => sharedOpening(await caseOfLink(link), { isLinked: true }), entry);
}

/** Only the latest draft of a case that this tab opened is written to again. Edits to any other start a new one. */
export async function draftOpening(draft: Draft): Promise<OpenCase> {
  const content = await readDraft(draft.id);
  if (!content) throw new Error("It is no longer in the browser's storage.");
  const { state, versions } = await caseOfStored(content.stored);
  const latest = (await listDrafts()).find(
    ({ caseId, tabId }) => caseId === draft.caseId && tabId === TAB_ID,
  );
  return storedOpening(
    { state: { ...state, catalog: content.catalog ?? state.catalog }, versions },
    latest?.id === draft.id
      ? { caseId: draft.caseId, draftId: draft.id, editedAt: latest.isEdited ? latest.savedAt : null }
      : { sourceId: draft.id },
  );
}

export function openDraft(draft: Draft): Promise<boolean> {
  return attempt("The draft", async () => {
    const open = caseStore.getState();
    if (open.draftId === draft.id) return open;
    await keep(open);
    return draftOpening(draft);
  });
}

/** A new catalog keeps the selected clients and the pasted code. */
function nextOpening(state: Case, rest?: Partial<OpenCase>): OpenCase {
  const { work, place, codeScope } = caseStore.getState();
  return openingOf(
    { ...state, clients: place.clients, zod: place.zod, code: work.code },
    { codeScope, ...rest },
  );
}

export function openExample(example: Example): Promise<boolean> {
  return attempt("The example", async () => nextOpening(await exampleCase(example)));
}

export function openFile(file: File): Promise<boolean> {
  return attempt(`\`${file.name}\``, async () => textOpening(await textOfFile(file), file.name));
}

export async function textOfFile(file: Blob): Promise<string> {
  // Twice the limit, for UTF-16 and for a case file that holds two catalogs.
  if (file.size > 2 * MAX_CATALOG_BYTES) throw new Error(TOO_LARGE);
  return decodeText(new Uint8Array(await file.arrayBuffer()));
}

/** Searches the user's own catalog for an error. An example cannot have caused it, so an open example is closed. */
export async function openError(error = currentWork().error): Promise<boolean> {
  const { catalogName, error: earlier } = currentWork();
  if (EXAMPLES.some(({ file }) => file === catalogName)) {
    const draft = error ? { draftId: newId(), editedAt: timestamp() } : {};
    return attempt("The error", () => nextOpening({ ...BLANK_CASE, error, view: "explain" }, draft));
  }
  if (currentPlace().view !== "explain") go({ view: "explain" });
  if (error === earlier) return true;
  if (earlier) replaceWork({ error }, "This error replaced the previous one.");
  else edit({ error });
  return true;
}

export const PASTED_NAME = "Pasted catalog";

export function openPasted(text: string): Promise<boolean> {
  // Mail and terminals wrap a long link over lines.
  if (/^\s*https?:\/\/[^#"{]+#\s*v\d+\./.test(text)) return openLink(text.trim());
  return attempt("The pasted text", () => textOpening(text, PASTED_NAME, timestamp()));
}

/** A catalog of the user's own opens with no converter, so that a converter's problems are not blamed on their server. */
export async function textOpening(
  catalog: string,
  catalogName: string,
  editedAt: number | null = null,
): Promise<OpenCase> {
  const draft = { draftId: newId(), editedAt };
  if (isStoredCase(catalog)) return sharedOpening(await caseOfStored(catalog), draft);
  if (exceedsSizeLimit(catalog)) throw new Error(TOO_LARGE);
  const { ok } = await readCatalogText(catalog);
  const slot = !ok && (await import("../../sandbox/recognize.ts")).slotOfCode(catalog);
  if (slot) return openingOf(caseOfCode(slot, catalog), draft);
  // Keep an error that is on screen or has no catalog yet, and search this catalog for it.
  const keepsError = currentPlace().view === "explain" || currentWork().catalog === "";
  const error = keepsError ? currentWork().error : "";
  const view = !ok ? "catalog" : error ? "explain" : "summary";
  const { client, serverName } = caseStore.getState().place;
  return nextOpening({ ...BLANK_CASE, catalog, catalogName, error, client, serverName, view }, draft);
}

/** Code opens in its editor, and runs only when the user presses Run. A converter keeps the open catalog. */
function caseOfCode(slot: OwnCodeId, text: string): Case {
  const open = caseOf();
  const { client, clients, serverName, zod } = open;
  const base = isOwnCatalog(slot) ? { ...BLANK_CASE, client, clients, serverName, zod } : open;
  return { ...base, code: { ...open.code, [slot]: text }, converter: slot, view: "own" };
}
