import { useStore } from "zustand";
import { isOwnCatalog, NOTHING_OMITTED, typedFor, type View } from "../../case/case.ts";
import type { Omitted } from "../../engine/report/verdict.ts";
import { caseStore, type OpenCase, useSelection } from "../state/case-store.ts";
import { useRemembered } from "../state/memory.ts";

const CATALOG_WIDE: readonly View[] = ["summary", "overview", "review", "explain"];

export function isCatalogWide(view: View): boolean {
  return CATALOG_WIDE.includes(view);
}

/**
 * Whether the selected tool's verdict and call are on screen. A link to one tool shows them in every view,
 * and a linked review keeps the call that was sent with it.
 */
export function showsTool({ selection: { view, reviewRow }, opened, isLinked }: OpenCase): boolean {
  if (view === "review" && reviewRow) return false;
  if (!isCatalogWide(view) || opened.catalogName === opened.tool) return true;
  const hasCall = typedFor(opened, opened.direction, opened.tool ?? undefined) !== undefined;
  return isLinked && hasCall && opened.view === "review" && view === "review";
}

export const useShowsTool = (): boolean => useStore(caseStore, showsTool);

/** What a link left out of the catalog on screen. Pasted code has its own tools. */
export function useOmitted(): Omitted {
  const selection = useSelection("converter", "omittedTools", "omittedLog");
  return isOwnCatalog(selection.converter) ? NOTHING_OMITTED : selection;
}

/** The state and setter for whether the tree is enlarged to cover the verdict and the call. */
export function useTallTree(): [boolean, (isTall: boolean) => void] {
  return useRemembered("tall tree", false);
}
