import { replaceTools } from "../catalog/edit.ts";
import type { Tool } from "../catalog/types.ts";
import type { CauseId } from "../causes/index.ts";
import { mendListMembers } from "./patches/mend-members.ts";

export interface WrittenFixes {
  text: string;
  /** The title of each fix to the list's own members. */
  listFixes: string[];
}

/**
 * The catalog's text with its fixed tools, keyed by their index, and with the members of the list itself mended,
 * unless only another cause is to be. Throws a CatalogError where that would change anything else.
 */
export function writeFixes(text: string, changed: Map<number, Tool>, cause?: CauseId): WrittenFixes {
  const listFixes: string[] = [];
  const written = replaceTools(text, changed, (result) => {
    const proposal =
      (cause ?? "malformed-member") === "malformed-member" ? mendListMembers(result) : undefined;
    if (proposal) listFixes.push(proposal.title);
    return proposal?.node ?? result;
  });
  return { text: written, listFixes };
}
