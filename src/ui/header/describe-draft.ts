import type { Draft } from "../state/drafts.ts";

export function describeDraft({ isEdited, savedAt }: Draft): string {
  return `${isEdited ? "Edited" : "Opened"} ${new Date(savedAt).toLocaleString()}`;
}
