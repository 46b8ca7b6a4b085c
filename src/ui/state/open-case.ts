import {
  BLANK_CASE,
  type Case,
  isOwnCatalog,
  isStoredCase,
  type OwnCodeId,
  type VersionedCase,
  versionNote,
} from "../../case/case.ts";
import { codeInUse } from "../../case/minimal-case.ts";
import { runningVersions } from "../../case/versions.ts";
import { decodeText } from "../../engine/catalog/decode.ts";
import { exceedsSizeLimit, MAX_CATALOG_BYTES, TOO_LARGE } from "../../engine/catalog/limits.ts";
import { scriptText } from "../../engine/catalog/syntax/script-text.ts";
import { bareId, clientLabel, versionOf } from "../../engine/clients/ids.ts";
import { messageOf } from "../../engine/errors.ts";
import { currentResults } from "../compute/results.ts";
import { caseOfLink, caseOfStored, readCatalogText, senderClient } from "../compute/workers.ts";
import { EXAMPLES, type Example, exampleCase } from "../story/examples.ts";
import {
  caseOf,
  caseStore,
  createOpenCase,
  currentSelection,
  currentWork,
  newId,
  type OpenCase,
  setSelection,
  timestamp,
} from "./case-store.ts";
import { type Draft, listDrafts, readDraft } from "./drafts.ts";
import { navigate, reopenCase, showCase } from "./history.ts";
import { dismiss, notify } from "./notices.ts";
import { notifyReplaced, replaceWork, saveDraft, TAB_ID } from "./saving.ts";

const PUBLISHED_ONLY =
  "This case holds only what its server published. It was made with that server's own zod too, so findings and verdicts may differ.";
const PYTHON_SERVER =
  "It is a Python server, which the page cannot run. To open its tools here, run `wiretype -- python server.py`.";

let latestRequest = 0;

/** Opens the case that `load` returns, unless a newer request replaced this one. On failure, only shows an error. */
export async function tryOpen(
  what: string,
  load: () => OpenCase | Promise<OpenCase>,
  entry: "new" | "present" = "new",
): Promise<boolean> {
  const request = ++latestRequest;
  try {
    dismiss("open", "versions", "client", "draft", "fix");
    const open = await load();
    if (request !== latestRequest) return false;
    const previous = caseStore.getState();
    showCase(open, entry);
    if (previous.editedAt !== null && previous.caseId !== open.caseId)
      void notifyReplaced(previous, "Another case is open.", () => reopenCase(previous));
    return true;
  } catch (error) {
    notifyOpenFailed(what, error);
    return false;
  }
}

export function notifyOpenFailed(what: string, error: unknown): void {
  notify({ topic: "open", tone: "error", message: `${what} could not be opened. ${messageOf(error)}` });
}

/** Opens a stored case on the version of its client that it was made with, and offers the newest. */
export async function fromStoredCase(stored: VersionedCase, rest?: Partial<OpenCase>): Promise<OpenCase> {
  const { state, versions } = stored;
  const client = await senderClient(stored);
  const message = versionNote(versions, runningVersions(state));
  if (message) notify({ topic: "versions", tone: "info", message });
  if (state.wasObserved && !currentResults().served)
    notify({ topic: "open", tone: "info", message: PUBLISHED_ONLY });
  if (client !== state.client) {
    notify({
      topic: "client",
      tone: "info",
      message: `This case was made for an older client, so it opens on ${clientLabel(client)}.`,
      action: {
        label: `Use the newest, ${versionOf(state.client)}`,
        run: () => setSelection({ client: state.client }),
      },
    });
  }
  return withCodeFirst(createOpenCase({ ...state, client }, rest));
}

/** If the case uses pasted code, selects the view of that code, so that the user reads it and presses Run. */
export function withCodeFirst(open: OpenCase): OpenCase {
  return codeInUse(open.opened).length > 0
    ? { ...open, selection: { ...open.selection, view: "own" } }
    : open;
}

export function openLink(link: string, entry?: "present"): Promise<boolean> {
  return tryOpen("This link", async () => fromStoredCase(await caseOfLink(link), { isLinked: true }), entry);
}

/** Loads a draft. Edits go to the same draft only if it is this tab's latest for the case; otherwise to a new one. */
export async function loadDraft(draft: Draft): Promise<OpenCase> {
  const content = await readDraft(draft.id);
  if (!content) throw new Error("It is no longer in the browser's storage.");
  const { state, versions } = await caseOfStored(content.stored);
  const latest = (await listDrafts()).find(
    ({ caseId, tabId }) => caseId === draft.caseId && tabId === TAB_ID,
  );
  return fromStoredCase(
    { state: { ...state, catalog: content.catalog ?? state.catalog }, versions },
    latest?.id === draft.id
      ? { caseId: draft.caseId, draftId: draft.id, editedAt: latest.isEdited ? latest.savedAt : null }
      : { sourceId: draft.id },
  );
}

export function openDraft(draft: Draft): Promise<boolean> {
  return tryOpen("The draft", async () => {
    const open = caseStore.getState();
    if (open.draftId === draft.id) return open;
    await saveDraft(open);
    return loadDraft(draft);
  });
}

/** A new catalog keeps the selected clients, in their newest versions, and the pasted code. */
function withCurrentSettings(state: Case, rest?: Partial<OpenCase>): OpenCase {
  const { work, selection, codeScope } = caseStore.getState();
  return createOpenCase(
    { ...state, clients: [...new Set(selection.clients.map(bareId))], zod: selection.zod, code: work.code },
    { codeScope, ...rest },
  );
}

export function openExample(example: Example): Promise<boolean> {
  return tryOpen("The example", async () => withCurrentSettings(await exampleCase(example)));
}

export function openFile(file: File): Promise<boolean> {
  return tryOpen(`\`${file.name}\``, async () => loadText(await textOfFile(file), file.name));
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
    return tryOpen("The error", () => withCurrentSettings({ ...BLANK_CASE, error, view: "explain" }, draft));
  }
  if (currentSelection().view !== "explain") navigate({ view: "explain" });
  if (error !== earlier) replaceWork({ error }, earlier !== "" && "This error replaced the previous one.");
  return true;
}

export const PASTED_NAME = "Pasted catalog";
/** Mail and terminals wrap a long link over lines. */
export const LINK = /^\s*https?:\/\/[^#"{]+#\s*v\d+\./;

export function openCode(text: string): Promise<boolean> {
  const draft = { draftId: newId(), editedAt: timestamp() };
  return tryOpen("The code", () => createOpenCase(caseOfCode("own-server", text), draft));
}

export function openPasted(text: string): Promise<boolean> {
  if (LINK.test(text)) return openLink(text.trim());
  return tryOpen("The pasted text", () => loadText(text, PASTED_NAME, timestamp()));
}

/** Makes a case from a user's text. A catalog gets no converter, whose problems might be blamed on their server. */
export async function loadText(
  catalog: string,
  catalogName: string,
  editedAt: number | null = null,
): Promise<OpenCase> {
  const draft = { draftId: newId(), editedAt };
  if (isStoredCase(catalog)) return fromStoredCase(await caseOfStored(catalog), draft);
  if (exceedsSizeLimit(catalog)) throw new Error(TOO_LARGE);
  const read = await readCatalogText(catalog);
  // A server or a zod schema may hold a literal too, but it is code.
  const mayBeCode = !read.ok || read.value.format === "JSON Schema" || scriptText(catalog) !== undefined;
  const recognize = mayBeCode ? await import("../../sandbox/recognize.ts") : undefined;
  if (recognize?.isPythonServer(catalog)) throw new Error(PYTHON_SERVER);
  const slot = (!read.ok || scriptText(catalog) !== undefined) && recognize?.slotOfCode(catalog);
  if (slot) return createOpenCase(caseOfCode(slot, catalog), draft);
  // Keep an error that is on screen or has no catalog yet, and search this catalog for it.
  const keepsError = currentSelection().view === "explain" || currentWork().catalog === "";
  const error = keepsError ? currentWork().error : "";
  const view = !read.ok ? "catalog" : error ? "explain" : "summary";
  const { client, serverName } = caseStore.getState().selection;
  // An older version that the story or a link chose must not judge the user's own catalog.
  const settings = { client: bareId(client), serverName, view } as const;
  return withCurrentSettings({ ...BLANK_CASE, catalog, catalogName, error, ...settings }, draft);
}

/** Code opens in its editor, and runs only when the user presses Run. A converter keeps the open catalog. */
function caseOfCode(slot: OwnCodeId, text: string): Case {
  const open = caseOf();
  const { client, clients, serverName, zod } = open;
  const base = isOwnCatalog(slot)
    ? { ...BLANK_CASE, client: bareId(client), clients, serverName, zod }
    : open;
  return { ...base, code: { ...open.code, [slot]: text }, converter: slot, view: "own" };
}
