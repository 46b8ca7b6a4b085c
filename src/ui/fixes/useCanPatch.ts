import { isOwnCatalog } from "../../case/case.ts";
import { useResults } from "../compute/results.ts";
import { useSelection } from "../state/case-store.ts";

/** False for tools that are written in zod, whose author has no JSON to patch. */
export function useIsWrittenInCatalog(): boolean {
  const { observed } = useResults("observed");
  const { converter } = useSelection("converter");
  return !observed && !isOwnCatalog(converter);
}

/** True if patches can be applied: the tools come from the catalog's current text, and all are checked. */
export function useCanPatch(): boolean {
  const { analysis, catalog } = useResults("analysis", "catalog");
  return useIsWrittenInCatalog() && analysis.complete && catalog.current;
}
