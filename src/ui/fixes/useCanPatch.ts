import { useResults } from "../compute/results.ts";
import { usePlace } from "../state/case-store.ts";

/** Patches go into the catalog's text, so that must be what was checked. */
export function useCanPatch(): boolean {
  const { analysis, catalog } = useResults("analysis", "catalog");
  const { converter } = usePlace("converter");
  return analysis.complete && catalog.current && converter !== "own-zod";
}
