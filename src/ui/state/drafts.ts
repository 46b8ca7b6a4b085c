import { readStored, writeStored } from "./storage.ts";

export interface Draft {
  id: string;
  name: string;
  savedAt: number;
}

/** The version is that of the index. Each draft is a stored case, which carries its own. */
const INDEX_KEY = "wiretype.drafts.v1";
const MOST_DRAFTS = 10;
const keyOf = (id: string): string => `wiretype.draft.${id}`;

/** Newest first. */
export function listDrafts(): Draft[] {
  try {
    const index: unknown = JSON.parse(readStored("localStorage", INDEX_KEY) ?? "[]");
    return Array.isArray(index) ? index.filter(isDraft) : [];
  } catch {
    return [];
  }
}

function isDraft(value: Partial<Draft> | null): value is Draft {
  return typeof value?.id === "string" && typeof value.name === "string" && typeof value.savedAt === "number";
}

export function readDraft(id: string): string | null {
  return readStored("localStorage", keyOf(id));
}

/** False when there is no room. Other drafts are never given up to make some. */
export function saveDraft(id: string, name: string, storedCase: string): boolean {
  if (!writeStored("localStorage", keyOf(id), storedCase)) return false;
  const drafts = [{ id, name, savedAt: Date.now() }, ...listDrafts().filter((draft) => draft.id !== id)];
  for (const oldest of drafts.splice(MOST_DRAFTS)) writeStored("localStorage", keyOf(oldest.id), null);
  return writeStored("localStorage", INDEX_KEY, JSON.stringify(drafts));
}

export function deleteDraft(id: string): void {
  writeStored("localStorage", keyOf(id), null);
  writeStored("localStorage", INDEX_KEY, JSON.stringify(listDrafts().filter((draft) => draft.id !== id)));
}
