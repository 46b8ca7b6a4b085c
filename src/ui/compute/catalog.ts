import { isOwnCatalog, isOwnCode } from "../../case/case.ts";
import { memoize } from "../../engine/cache/memoize.ts";
import { bareId } from "../../engine/clients/ids.ts";
import type { CatalogSummary, ToolEntry } from "../../runtime/messages.ts";
import { followRenames } from "../state/calls.ts";
import { caseStore, currentSelection, editWork, setSelection } from "../state/case-store.ts";
import { PASTED_NAME } from "../state/open-case.ts";
import { addEffect } from "./effects.ts";
import { currentResults, indexOfTool, NO_TOOLS, type SchemaProblem } from "./results.ts";
import { foreground, readCatalogText, unreadable, WHOLE_CATALOG } from "./workers.ts";

/** How long typing must pause before the text is read. */
const TYPING_PAUSE_MS = { catalog: 200, schema: 100 };
const NOT_RUN = { format: "your code", tools: NO_TOOLS, problems: [] };
/** Memoized, since each new catalog restarts the analysis. */
const asRead = memoize((summary: CatalogSummary) => ({ summary, current: true }));

/** Earlier tool lists, for detecting renames. Keyed by length, since a tool drops out while its name is retyped. */
let editHistory = { caseId: "", first: NO_TOOLS, last: NO_TOOLS, byCount: new Map<number, ToolEntry[]>() };
let readText: string | undefined;

/** Parses the catalog's text whenever it changes, and updates `reading`, `catalog` and the selected tool. */
export function deriveCatalog(): void {
  addEffect(
    ({ work, caseId }) => ({ text: work.catalog, caseId }),
    async ({ text, caseId }, publish, signal) => {
      const isEdit = caseId === editHistory.caseId;
      if (!isEdit) editHistory = { caseId, first: NO_TOOLS, last: NO_TOOLS, byCount: new Map() };
      const { summary: last, problem } = currentResults().reading;
      // Keep showing the previous tools while parsing, unless a new case has opened with no catalog.
      const summary = isEdit || text !== "" ? last : undefined;
      if (text !== readText)
        publish({ reading: { summary, problem: isEdit ? problem : undefined, current: false } });
      if (isEdit) await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS.catalog));
      if (signal.aborted) return;
      const result = await readCatalogText(text);
      if (signal.aborted) return;
      readText = text;
      if (!result.ok) return publish({ reading: { summary, problem: result.problem, current: false } });
      if (result.value.exchanges) setSelection({ wasRecorded: true });
      detectRenames(result.value.tools);
      publish({ reading: { summary: result.value, current: true } });
    },
  );
  addEffect(
    ({ selection: { converter, tool, occurrence } }, { reading, own }) => ({
      catalog: isOwnCatalog(converter) ? asRead(own.ran[converter]?.catalog ?? NOT_RUN) : reading,
      tool,
      occurrence,
    }),
    ({ catalog, tool, occurrence }, publish) => {
      const tools = catalog.summary?.tools ?? NO_TOOLS;
      const toolIndex = indexOfTool(tools, tool, occurrence);
      // The first tool is shown in place of one that is gone, but not with that one's call.
      const isGone = catalog.current && tool !== null && (tools[toolIndex]?.name ?? tool) !== tool;
      if (isGone) setSelection({ shownCall: null, focus: null });
      publish({ catalog, tools, toolIndex, tool: tools[toolIndex] });
    },
  );
}

function detectRenames(tools: ToolEntry[]): void {
  const names = new Set(tools.map(({ name }) => name));
  const { first, last, byCount } = editHistory;
  const before = byCount.get(tools.length) ?? [];
  const sharesName = (others: ToolEntry[]): boolean => others.some(({ name }) => names.has(name));
  editHistory.last = tools;
  if (first === NO_TOOLS) editHistory.first = tools;
  // Skip a state with duplicate names: a half-typed name may equal another tool's.
  if (names.size === tools.length) byCount.set(tools.length, tools);

  // All names of several tools changed: a paste replaced the catalog, or was undone. Update its name and converter.
  if (last.length > 1 && !sharesName(last)) {
    const { catalogName, converter, client } = caseStore.getState().opened;
    const isOwn = isOwnCode(currentSelection().converter);
    const selection = { converter: "none", client: bareId(currentSelection().client) } as const;
    if (sharesName(first)) editWork({ catalogName }, isOwn ? {} : { converter, client });
    else if (!isOwn) editWork({ catalogName: PASTED_NAME }, selection);
    return;
  }
  followRenames(before, tools);
}

/** Moves each typed schema into the catalog's text. One that cannot be written stays, and gets a problem. */
export function deriveTypedSchemas(): void {
  addEffect(
    ({ work: { typedSchemas, catalog } }, { reading, catalog: checked }) => ({
      typedSchemas,
      catalog,
      reading,
      isFromCode: checked !== reading,
    }),
    async ({ typedSchemas, catalog, reading, isFromCode }, publish, signal) => {
      if (typedSchemas.length === 0 || isFromCode) return publish({ schemaProblems: [] });
      if (!reading.current || !reading.summary) return;
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS.schema));
      const { tools } = reading.summary;
      const schemaProblems: SchemaProblem[] = [];
      for (const typed of typedSchemas) {
        const { tool, occurrence, direction, text } = typed;
        const index = indexOfTool(tools, tool, occurrence);
        if (tools[index]?.name !== tool) continue;
        // Always patch the text from before the first key press, so that undo also restores its comments.
        const last = currentResults().writtenSchema;
        const isNext = last?.catalog === catalog && last.index === index && last.direction === direction;
        const edit = { index, direction, text, base: isNext ? last.base : catalog };
        const result = await foreground
          .request("writeSchema", edit, { ...WHOLE_CATALOG, signal })
          .catch(unreadable);
        if (signal.aborted) return;
        if (result.ok) {
          publish({ writtenSchema: { ...edit, catalog: result.value }, schemaProblems });
          return editWork({
            catalog: result.value,
            typedSchemas: typedSchemas.filter((each) => each !== typed),
          });
        }
        schemaProblems.push({ ...result.problem, index, direction });
      }
      publish({ schemaProblems });
    },
  );
}
