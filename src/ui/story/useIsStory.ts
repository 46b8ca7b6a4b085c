import { useCallback } from "react";
import { useTask } from "../compute/useTask.ts";
import { useOpenCase } from "../state/case-store.ts";
import { exampleCase, exampleTexts, STORY_EXAMPLE } from "./examples.ts";

/** Compares the text, since a user's own file may have the example's name. */
export function useIsStory(): boolean {
  const { opened, work } = useOpenCase("opened", "work");
  const hasName = work.catalogName === STORY_EXAMPLE.file;
  useTask(useCallback(() => (hasName ? exampleCase(STORY_EXAMPLE) : null), [hasName]));
  return hasName && opened.catalog === exampleTexts.get(STORY_EXAMPLE.file);
}
