import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { createStore } from "zustand";
import { readStored, writeStored } from "./browser.ts";

export interface Draft {
  id: string;
  name: string;
  savedAt: number;
  /** False for a file that was only opened. */
  isEdited: boolean;
  /** The ids of the open case and of the browser tab that wrote the draft. */
  caseId: string;
  tabId: string;
}

interface DraftContent {
  /** The serialized case, which includes its format version. */
  stored: string;
  /** Stored separately, so that typing a call does not write megabytes. If undefined, the catalog is in `stored`. */
  catalog?: string;
}

interface Stores extends DBSchema {
  drafts: { key: string; value: Draft };
  cases: { key: string; value: string };
  catalogs: { key: string; value: string };
}

const VERSION = 1;
const STORES = ["drafts", "cases", "catalogs"] as const;
/** How many unedited drafts are kept. Edited drafts have no limit: only the user deletes them. */
const MAX_UNEDITED_DRAFTS = 5;

/** The drafts as last listed, newest first. */
export const draftStore = createStore<Draft[]>(() => []);

let connection: Promise<IDBPDatabase<Stores>> | undefined;

function database(): Promise<IDBPDatabase<Stores>> {
  connection ??= open().catch((error) => {
    connection = undefined;
    throw error;
  });
  return connection;
}

async function open(): Promise<IDBPDatabase<Stores>> {
  const db = await openDB<Stores>("wiretype", VERSION, {
    upgrade(created) {
      for (const name of STORES) created.createObjectStore(name);
    },
    // Close the database when a newer Wiretype in another tab needs to upgrade it.
    blocking: () => db.close(),
  });
  // If storage is full, both are tried again on the next start.
  await moveLocalDrafts(db).catch(() => {});
  await removeStoredSecrets(db).catch(() => {});
  return db;
}

/** Wiretype 0.1 kept its drafts in localStorage. */
async function moveLocalDrafts(db: IDBPDatabase<Stores>): Promise<void> {
  const indexKey = "wiretype.drafts.v1";
  const index: Draft[] = JSON.parse(readStored("localStorage", indexKey) ?? "[]");
  for (const { id, name, savedAt } of index) {
    const stored = readStored("localStorage", `wiretype.draft.${id}`);
    if (stored === null) continue;
    await write(db, { id, name, savedAt, isEdited: true, caseId: id, tabId: "" }, { stored });
    writeStored("localStorage", `wiretype.draft.${id}`, null);
  }
  writeStored("localStorage", indexKey, null);
}

/** Wiretype 0.1 saved a live server's secrets in the draft, and hid them only when it was shared. */
async function removeStoredSecrets(db: IDBPDatabase<Stores>): Promise<void> {
  const cases = await db.getAll("cases");
  if (!cases.some((stored) => stored.includes(',"secrets":['))) return;
  const { hideDraftSecrets } = await import("./draft-secrets.ts");
  const transaction = db.transaction(STORES, "readwrite");
  for await (const cursor of transaction.objectStore("cases")) {
    const catalog = await transaction.objectStore("catalogs").get(cursor.key);
    const hidden = hideDraftSecrets(cursor.value, catalog);
    await cursor.update(hidden.stored);
    if (hidden.catalog !== undefined)
      await transaction.objectStore("catalogs").put(hidden.catalog, cursor.key);
  }
  await transaction.done;
}

async function write(db: IDBPDatabase<Stores>, draft: Draft, content: DraftContent): Promise<void> {
  const transaction = db.transaction(STORES, "readwrite");
  const writes = [
    transaction.objectStore("drafts").put(draft, draft.id),
    transaction.objectStore("cases").put(content.stored, draft.id),
    content.catalog !== undefined && transaction.objectStore("catalogs").put(content.catalog, draft.id),
  ];
  // Committed at once, so that it completes even if the page is closing.
  transaction.commit();
  await Promise.all([...writes, transaction.done]);
}

/** Newest first. Empty where the browser's storage is switched off. */
export async function listDrafts(): Promise<Draft[]> {
  const drafts = await database()
    .then((db) => db.getAll("drafts"))
    .catch((): Draft[] => []);
  drafts.sort((a, b) => b.savedAt - a.savedAt);
  draftStore.setState(drafts, true);
  return drafts;
}

export async function readDraft(id: string): Promise<DraftContent | undefined> {
  const transaction = (await database()).transaction(STORES);
  const [stored, catalog] = await Promise.all([
    transaction.objectStore("cases").get(id),
    transaction.objectStore("catalogs").get(id),
  ]);
  return stored === undefined ? undefined : { stored, catalog };
}

/** Saves a draft. Rejects when the browser's storage is full or switched off. */
export async function putDraft(draft: Draft, content: DraftContent, isCatalogSaved: boolean): Promise<void> {
  const db = await database();
  await write(db, draft, isCatalogSaved ? { stored: content.stored } : content);
  // Another tab may have deleted the draft since its catalog was saved.
  if (isCatalogSaved && !(await db.getKey("catalogs", draft.id))) await write(db, draft, content);
  if (!draft.isEdited) await deleteOldUnedited(db);
}

/** Deletes the oldest unedited drafts. One transaction, so that a draft just edited in another tab is kept. */
async function deleteOldUnedited(db: IDBPDatabase<Stores>): Promise<void> {
  const transaction = db.transaction(STORES, "readwrite");
  const files = (await transaction.objectStore("drafts").getAll()).filter(({ isEdited }) => !isEdited);
  const old = files.sort((a, b) => b.savedAt - a.savedAt).slice(MAX_UNEDITED_DRAFTS);
  const removals = old.flatMap(({ id }) => STORES.map((name) => transaction.objectStore(name).delete(id)));
  await Promise.all([...removals, transaction.done]);
}

export async function deleteDraft(id: string): Promise<void> {
  const transaction = (await database()).transaction(STORES, "readwrite");
  await Promise.all([...STORES.map((name) => transaction.objectStore(name).delete(id)), transaction.done]);
  await listDrafts();
}

export function describeDraft({ isEdited, savedAt }: Draft): string {
  return `${isEdited ? "Edited" : "Opened"} ${new Date(savedAt).toLocaleString()}`;
}
