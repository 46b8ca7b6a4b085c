import type { View } from "../../case/case.ts";
import { useOpenCase, usePlace } from "../state/case-store.ts";
import { useRemembered } from "../state/memory.ts";

const CATALOG_WIDE: readonly View[] = ["summary", "overview", "review", "explain"];

export function isCatalogWide(view: View): boolean {
  return CATALOG_WIDE.includes(view);
}

/** Whether the selected tool's verdict and call are on screen. A link to one tool is about it in every view. */
export function useShowsTool(): boolean {
  const { view } = usePlace("view");
  const { opened } = useOpenCase("opened");
  return !isCatalogWide(view) || opened.catalogName === opened.tool;
}

/** Whether the user has given the tree the room of the verdict and the call. */
export function useTallTree(): [boolean, (isTall: boolean) => void] {
  return useRemembered("tall tree", false);
}
