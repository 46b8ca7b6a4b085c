import { BLANK_CASE, type Case, isOwnCode, type VersionedCase } from "../../case/case.ts";
import { isStoredCase } from "../../case/stored.ts";
import { decodeText } from "../../engine/catalog/decode.ts";
import { exceedsSizeLimit, MAX_CATALOG_BYTES, TOO_LARGE } from "../../engine/catalog/limits.ts";
import { messageOf } from "../../engine/errors.ts";
import { caseOfLink, caseOfStored } from "../compute/cases.ts";
import { readCatalogText } from "../compute/useCatalog.ts";
import { type Example, exampleCase } from "../story/examples.ts";
import { currentCase, type OpenCase, openCase, select } from "./case-store.ts";
import { type Draft, listDrafts, readDraft } from "./drafts.ts";
import { dismiss, notify } from "./notices.ts";
import { versionNote } from "./versions.ts";

/** Runs one way of opening a case. On failure it says why, and what was open stays open. */
export async function attempt(what: string, open: () => void | Promise<void>): Promise<boolean> {
  try {
    dismiss("open", "versions", "draft", "fix");
    await open();
    return true;
  } catch (error) {
    notify({ topic: "open", tone: "error", message: `${what} could not be opened. ${messageOf(error)}` });
    return false;
  }
}

export function openStored(
  { state, versions }: VersionedCase,
  draft?: Pick<OpenCase, "id" | "isDraft">,
): void {
  openCase(state, draft);
  // Code that has not run yet is shown first, with its Run button.
  if (isOwnCode(state.converter)) select({ view: "own" });
  const message = versionNote(versions, state.sdk);
  if (message) notify({ topic: "versions", tone: "info", message });
}

export function openLink(link: string): Promise<boolean> {
  return attempt("This link", async () => {
    const { id, isDraft } = currentCase();
    openStored(await caseOfLink(link));
    const [draft] = listDrafts();
    if (!draft || (id !== "" && !isDraft)) return;
    const action = { label: "Back to it", run: () => void openDraft(draft) };
    notify({ topic: "draft", tone: "done", message: "Your draft is kept, under Open.", action });
  });
}

export function openDraft({ id }: Draft): Promise<boolean> {
  return attempt("The draft", async () => {
    const text = readDraft(id);
    if (text === null) throw new Error("It is no longer in the browser's storage.");
    openStored(await caseOfStored(text), { id, isDraft: true });
  });
}

export function openExample(example: Example): Promise<boolean> {
  return attempt("The example", async () => {
    const { state, codeScope } = currentCase();
    openCase({ ...(await exampleCase(example)), code: state.code }, { codeScope });
  });
}

export function openFile(file: File): Promise<boolean> {
  return attempt(`\`${file.name}\``, async () => openText(await textOfFile(file), file.name));
}

export async function textOfFile(file: Blob): Promise<string> {
  // Twice the limit, for UTF-16 and for a case file that holds two catalogs.
  if (file.size > 2 * MAX_CATALOG_BYTES) throw new Error(TOO_LARGE);
  return decodeText(new Uint8Array(await file.arrayBuffer()));
}

export function openPasted(text: string): Promise<boolean> {
  if (/^https?:\/\/\S+#v\d+\.\S*$/.test(text.trim())) return openLink(text.trim());
  return attempt("The pasted text", () => openText(text, "Pasted catalog"));
}

/** A catalog of the user's own opens with no converter, so that a converter's faults are not taken for their server's. */
export async function openText(catalog: string, catalogName: string): Promise<void> {
  if (isStoredCase(catalog)) return openStored(await caseOfStored(catalog));
  const { state, codeScope } = currentCase();
  const { client, clients, serverName, code } = state;
  if (exceedsSizeLimit(catalog)) throw new Error(TOO_LARGE);
  // A broken catalog goes into the editor, to be mended, while the last good result stays up.
  const next: Case = (await readCatalogText(catalog)).ok
    ? { ...BLANK_CASE, client, clients, serverName, code }
    : state;
  openCase({ ...next, catalog, catalogName }, { isDraft: true, codeScope });
}
