import { readStored, writeStored } from "./storage.ts";

/** A draft as Wiretype 0.1 kept it, in localStorage. */
interface LegacyDraft {
  id: string;
  name: string;
  savedAt: number;
  stored: string;
}

const INDEX_KEY = "wiretype.drafts.v1";
const keyOf = (id: string): string => `wiretype.draft.${id}`;

export function readLegacyDrafts(): LegacyDraft[] {
  try {
    const index = JSON.parse(readStored("localStorage", INDEX_KEY) ?? "[]") as LegacyDraft[];
    return index.flatMap(({ id, name, savedAt }) => {
      const stored = readStored("localStorage", keyOf(id));
      return stored === null ? [] : { id, name, savedAt, stored };
    });
  } catch {
    return [];
  }
}

export function deleteLegacyDrafts(drafts: LegacyDraft[]): void {
  if (drafts.length === 0) return;
  for (const key of [INDEX_KEY, ...drafts.map(({ id }) => keyOf(id))]) writeStored("localStorage", key, null);
}
