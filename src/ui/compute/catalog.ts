import { isOwnCatalog, isOwnCode } from "../../case/case.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { followRename } from "../state/calls.ts";
import { caseStore, currentPlace, edit } from "../state/case-store.ts";
import { PASTED_NAME } from "../state/opening.ts";
import { follow } from "./follow.ts";
import { readCatalogText } from "./reading.ts";
import { currentResults, NO_TOOLS } from "./results.ts";

const TYPING_PAUSE_MS = 200;
const NOT_RUN = { format: "your code", tools: NO_TOOLS, problems: [] };

/** The tools of the open case's earlier texts, by their number: a name that is being retyped may be unreadable for a while. */
let earlier = { caseId: "", first: NO_TOOLS, last: NO_TOOLS, byCount: new Map<number, ToolEntry[]>() };
let readText: string | undefined;

export function followCatalog(): void {
  follow(
    ({ work, caseId }) => ({ text: work.catalog, caseId }),
    async ({ text, caseId }, publish, signal) => {
      const isEdit = caseId === earlier.caseId;
      if (!isEdit) earlier = { caseId, first: NO_TOOLS, last: NO_TOOLS, byCount: new Map() };
      const { summary: last, problem } = currentResults().reading;
      // A case that opens with no catalog has nothing to do with the one before.
      const summary = isEdit || text !== "" ? last : undefined;
      if (text !== readText)
        publish({ reading: { summary, problem: isEdit ? problem : undefined, current: false } });
      if (isEdit) await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      if (signal.aborted) return;
      const result = await readCatalogText(text);
      if (signal.aborted) return;
      readText = text;
      if (!result.ok) return publish({ reading: { summary, problem: result.problem, current: false } });
      followEdit(result.value.tools);
      publish({ reading: { summary: result.value, problem: undefined, current: true } });
    },
  );
  follow(
    ({ place }, { reading, own }) => ({
      reading,
      ofCode: isOwnCatalog(place.converter) ? (own.ran[place.converter]?.catalog ?? NOT_RUN) : undefined,
    }),
    ({ reading, ofCode }, publish) =>
      publish({ catalog: ofCode ? { summary: ofCode, problem: undefined, current: true } : reading }),
  );
}

function followEdit(tools: ToolEntry[]): void {
  const names = new Set(tools.map(({ name }) => name));
  const { first, last, byCount } = earlier;
  const before = byCount.get(tools.length) ?? [];
  const isKnown = (others: ToolEntry[]): boolean => others.some(({ name }) => names.has(name));
  earlier.last = tools;
  if (first === NO_TOOLS) earlier.first = tools;
  // With two of one name, a rename is passing through another tool's.
  if (names.size === tools.length) byCount.set(tools.length, tools);

  // A catalog pasted over another is the user's own, and opens as one, until that is undone. Renaming a lone tool is just an edit.
  if (last.length > 1 && !isKnown(last)) {
    const { catalogName, converter } = caseStore.getState().opened;
    if (isKnown(first))
      edit({ catalogName }, { place: isOwnCode(currentPlace().converter) ? {} : { converter } });
    else if (!isOwnCode(currentPlace().converter))
      edit({ catalogName: PASTED_NAME }, { place: { converter: "none" } });
    return;
  }
  for (const [index, { name: from }] of before.entries()) {
    const to = tools[index]?.name;
    if (to && !names.has(from) && !before.some(({ name }) => name === to)) followRename(from, to);
  }
}
