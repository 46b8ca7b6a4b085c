import { replaceTools } from "../catalog/edit.ts";
import { loadReader } from "../catalog/load.ts";
import type { Tool } from "../catalog/types.ts";
import type { CauseId } from "../causes/index.ts";
import { fixListMembers } from "./patches/fix-members.ts";

interface WrittenFixes {
  text: string;
  /** The title of each fix to the list's own members. */
  listFixes: string[];
}

/**
 * Writes the fixed tools, keyed by index, into the catalog's text. It also fixes the list's own members, unless
 * another cause was chosen. Throws a CatalogError if that would change anything else.
 */
export async function writeFixes(
  text: string,
  changed: Map<number, Tool>,
  cause?: CauseId,
): Promise<WrittenFixes> {
  const listFixes: string[] = [];
  const written = replaceTools(await loadReader(text), text, changed, (result) => {
    const fix = (cause ?? "malformed-member") === "malformed-member" ? fixListMembers(result) : undefined;
    if (fix) listFixes.push(fix.title);
    return fix?.after ?? result;
  });
  return { text: written, listFixes };
}
